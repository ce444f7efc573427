//! Checkpoints of a Grundy sequence. `docs/files.md` has the format.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use crc32fast::Hasher;
use mexwell_core::sequence::{Saved, SequenceJob, Snapshot, Stage, Tally, Trace, Values};
use mexwell_core::{Budget, Game};
use serde::{Deserialize, Serialize};

use crate::files::Destination;

const KIND: &str = "mexwell-checkpoint";
const LONGEST_HEADER: u64 = 8 << 20;
const VALUES_PER_CHUNK: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Header<T> {
    kind: String,
    format: u64,
    game: String,
    #[serde(flatten)]
    layout: T,
}

/// Format 1.
#[derive(Serialize, Deserialize)]
struct AllValues {
    heaps: u64,
    width: u64,
}

/// Format 2.
#[derive(Serialize, Deserialize)]
struct Snapshots {
    first_heaps: u64,
    reach: u64,
    mask: u64,
    length: usize,
    snapshots: Vec<Tally>,
}

/// What a file states. Its checksum shows only that it is as it was written.
pub struct Checkpoint {
    pub game: String,
    pub content: Content,
    /// For messages.
    path: PathBuf,
}

pub enum Content {
    Values(Values),
    Trace(Trace),
}

impl Checkpoint {
    /// Its content, if it belongs to `game`.
    pub fn content_for(self, game: &Game) -> anyhow::Result<Content> {
        let is_same = Game::parse_heap_game(&self.game)
            .is_ok_and(|saved| saved.take_and_break_code() == game.take_and_break_code());
        ensure!(
            is_same,
            "cannot resume from {}: it belongs to another game, {}",
            self.path.display(),
            self.game
        );
        Ok(self.content)
    }

    /// `job`, for `game`, going on from here. Values must first pass a spot check.
    pub fn resume(self, job: SequenceJob, game: &Game, budget: &Budget) -> anyhow::Result<SequenceJob> {
        let path = self.path.clone();
        match self.content_for(game)? {
            Content::Trace(trace) => Ok(job.resuming_trace(trace)),
            Content::Values(values) => (job.resuming(values).spot_checked(budget))
                .map_err(|error| anyhow!("cannot resume from {}: {error}", path.display())),
        }
    }
}

pub fn read(path: &Path, memory_limit: u64) -> anyhow::Result<Checkpoint> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        decode(BufReader::new(file), size, memory_limit)
    };
    let checkpoint = read().with_context(|| format!("cannot resume from {}", path.display()))?;
    Ok(Checkpoint { path: path.to_owned(), ..checkpoint })
}

/// From the `size` bytes of a file.
pub fn decode(mut file: impl BufRead, size: u64, memory_limit: u64) -> anyhow::Result<Checkpoint> {
    const DAMAGED: &str = "its first line is damaged";
    let (mut line, mut checksum) = (Vec::new(), Hasher::new());
    file.by_ref().take(LONGEST_HEADER).read_until(b'\n', &mut line)?;
    checksum.update(&line);
    let fields = serde_json::from_slice::<serde_json::Value>(&line).unwrap_or_default();
    ensure!(fields["kind"] == KIND, "it is not a Mexwell checkpoint, or {DAMAGED}");
    let expect = |bytes: u128| {
        let expected = line.len() as u128 + bytes + 4;
        ensure!(
            u128::from(size) == expected,
            "it is damaged: it has {size} bytes, and should have {expected}"
        );
        ensure!(size <= memory_limit, "it is larger than the memory limit");
        Ok(())
    };
    let (game, content) = match fields["format"].as_u64() {
        Some(1) => {
            let Header { game, layout: AllValues { heaps, width }, .. } =
                serde_json::from_value(fields).context(DAMAGED)?;
            ensure!([1, 2, 4].contains(&width), DAMAGED);
            expect((u128::from(heaps) + 1) * u128::from(width))?;
            let count = usize::try_from(heaps + 1)?;
            let values = match width {
                1 => Values::U8(read_list(&mut file, count, &mut checksum, u8::from_le_bytes)?),
                2 => Values::U16(read_list(&mut file, count, &mut checksum, u16::from_le_bytes)?),
                _ => Values::U32(read_list(&mut file, count, &mut checksum, u32::from_le_bytes)?),
            };
            (game, Content::Values(values))
        }
        Some(2) => {
            let Header { game, layout: Snapshots { first_heaps, reach, mask, length, snapshots }, .. } =
                serde_json::from_value(fields).context(DAMAGED)?;
            expect(2 * length as u128 * snapshots.len() as u128)?;
            let read = |tally| {
                Ok(Snapshot {
                    tally,
                    values: read_list(&mut file, length, &mut checksum, u16::from_le_bytes)?,
                })
            };
            let snapshots = snapshots.into_iter().map(read).collect::<io::Result<_>>()?;
            (game, Content::Trace(Trace { first_heaps, reach, mask, snapshots }))
        }
        _ => bail!("it has format {}, and this version of Mexwell reads formats 1 and 2", fields["format"]),
    };
    let mut stored = [0; 4];
    file.read_exact(&mut stored)?;
    ensure!(checksum.finalize().to_le_bytes() == stored, "it is damaged: its checksum is wrong");
    Ok(Checkpoint { game, content, path: PathBuf::new() })
}

fn read_list<T, const WIDTH: usize>(
    file: &mut impl Read,
    count: usize,
    checksum: &mut Hasher,
    decode: impl Fn([u8; WIDTH]) -> T,
) -> io::Result<Vec<T>> {
    let (mut list, mut chunk) = (Vec::with_capacity(count), Vec::new());
    while list.len() < count {
        chunk.resize(VALUES_PER_CHUNK.min(count - list.len()), [0; WIDTH]);
        file.read_exact(chunk.as_flattened_mut())?;
        checksum.update(chunk.as_flattened());
        list.extend(chunk.iter().map(|&bytes| decode(bytes)));
    }
    Ok(list)
}

/// Writes the bytes of a file.
pub fn encode(file: &mut dyn Write, game: &str, saved: &Saved) -> io::Result<()> {
    fn line(format: u64, game: &str, layout: impl Serialize) -> io::Result<String> {
        Ok(serde_json::to_string(&Header { kind: KIND.to_owned(), format, game: game.to_owned(), layout })?
            + "\n")
    }
    let all = |count: usize, width| line(1, game, AllValues { heaps: count as u64 - 1, width });
    match saved {
        Saved::Values(Values::U8(list)) => write_list(file, all(list.len(), 1)?, list, u8::to_le_bytes),
        Saved::Values(Values::U16(list)) => write_list(file, all(list.len(), 2)?, list, u16::to_le_bytes),
        Saved::Values(Values::U32(list)) => write_list(file, all(list.len(), 4)?, list, u32::to_le_bytes),
        Saved::Values(_) => Err(io::ErrorKind::Unsupported.into()),
        &Saved::Trace(Trace { first_heaps, reach, mask, ref snapshots }) => {
            let list: Vec<u16> =
                snapshots.iter().flat_map(|snapshot| snapshot.values.iter().copied()).collect();
            let length = snapshots.first().map_or(0, |snapshot| snapshot.values.len());
            let snapshots = snapshots.iter().map(|snapshot| snapshot.tally).collect();
            write_list(
                file,
                line(2, game, Snapshots { first_heaps, reach, mask, length, snapshots })?,
                &list,
                u16::to_le_bytes,
            )
        }
    }
}

fn write_list<T: Copy, const WIDTH: usize>(
    file: &mut dyn Write,
    line: String,
    list: &[T],
    encode: impl Fn(T) -> [u8; WIDTH],
) -> io::Result<()> {
    let chunks =
        list.chunks(VALUES_PER_CHUNK).map(|chunk| chunk.iter().flat_map(|&value| encode(value)).collect());
    let mut checksum = Hasher::new();
    for bytes in [line.into_bytes()].into_iter().chain(chunks) {
        checksum.update(&bytes);
        file.write_all(&bytes)?;
    }
    file.write_all(&checksum.finalize().to_le_bytes())
}

/// Saves a run as it goes: after a second, and then at longer intervals, up to a minute.
pub struct Saver {
    destination: Destination,
    game: String,
    interval: Duration,
    due: Instant,
}

impl Saver {
    pub fn new(path: &Path, game: &Game) -> anyhow::Result<Self> {
        let interval = Duration::from_secs(1);
        Ok(Self {
            destination: Destination::new(path)?,
            game: game.to_string(),
            interval,
            due: Instant::now() + interval,
        })
    }

    /// A failure does not end the run, since a later save may work.
    pub fn save_if_due(&mut self, stage: &Stage) {
        let start = Instant::now();
        if start >= self.due {
            self.save_or_say(&stage.saved());
            self.interval = (2 * self.interval).min(Duration::from_secs(60));
            // A huge file may take no more than a tenth of the time.
            self.due = Instant::now() + self.interval.max(10 * start.elapsed());
        }
    }

    pub fn save_or_say(&self, saved: &Saved) {
        self.save(saved).unwrap_or_else(|error| crate::note(format_args!("mexwell: {error:#}")));
    }

    pub fn save(&self, saved: &Saved) -> anyhow::Result<()> {
        self.destination.write_with(|file| encode(file, &self.game, saved))
    }
}
