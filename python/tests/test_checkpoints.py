"""The values in a checkpoint are a claim."""

import json
import pickle
import zlib

import pytest

import mexwell


def test_false_values_with_a_right_checksum_are_refused_and_kept(tmp_path):
    header = {"kind": "mexwell-checkpoint", "format": 1, "game": "0.6", "heaps": 999, "width": 1}
    body = json.dumps(header).encode() + b"\n" + bytes(1000)
    forged, path = body + zlib.crc32(body).to_bytes(4, "little"), tmp_path / "forged.mex"
    path.write_bytes(forged)
    with pytest.raises(ValueError, match="heap 2 is given 0"):
        mexwell.sequence("0.6", checkpoint=path)
    assert path.read_bytes() == forged


def test_values_that_are_only_stated_say_so(tmp_path):
    first, resumed = (mexwell.sequence("0.004", 40_000, checkpoint=tmp_path / "run.mex") for _ in range(2))
    assert (first.stated_up_to, resumed.stated_up_to) == (None, 40_000)
    assert "stated in the file, not checked" in repr(resumed)
    assert resumed == first


def test_a_cluster_confirms_a_run_in_constant_memory_or_finds_it_wrong(tmp_path, client):
    path = tmp_path / "run.mex"
    first = mexwell.sequence("0.106", 12_000_000, summary=True, checkpoint=path)
    assert not hasattr(first, "values")
    assert repr(pickle.loads(pickle.dumps(first))) == repr(first)
    confirmed = mexwell.sequence("0.106", 12_000_000, checkpoint=path, client=client)
    assert confirmed.stated_up_to is None
    assert confirmed.crc32 == first.crc32 == zlib.crc32(confirmed.values.astype("<u4").tobytes())

    path.unlink()
    mexwell.sequence("0.106", 12_000_000, summary=True, checkpoint=path)
    body = bytearray(path.read_bytes()[:-4])
    body[-2] ^= 2
    path.write_bytes(body + zlib.crc32(body).to_bytes(4, "little"))
    with pytest.raises(ValueError, match="the saved values are wrong"):
        mexwell.sequence("0.106", 12_000_000, summary=True, checkpoint=path, client=client)


def test_a_resumed_search_is_stated():
    first, resumed = (mexwell.solve("cram(5x6)", max_moves=0, checkpoint="search.mex") for _ in range(2))
    assert (first.grundy, first.stated, resumed.grundy, resumed.stated) == (2, False, 2, True)
