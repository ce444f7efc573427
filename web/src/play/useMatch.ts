// The course of one game. The engine knows the rules; this asks it for each scene, and for the best move there.

import { useEffect, useMemo, useRef } from "preact/hooks";

import { Job } from "../engine/Job";
import { useJob } from "../engine/useJob";
import type { Address } from "../state/address";
import { type Card, dealCards } from "./cards";
import { keyOf, type Option, type Player, setTurns, setupOf, type Turn, turnsOf } from "./turns";

/** Mexwell shows its move for this long before it makes it. */
const REPLY_PAUSE_MS = 700;

const openingJob = new Job<"opening">();
const sceneJob = new Job<"scene">();
const thoughtJob = new Job<"choose">();

const opponent = (player: Player): Player => (player === "you" ? "mexwell" : "you");

export type Match = ReturnType<typeof useMatch>;

export function useMatch(address: Address) {
  const { start, play, first } = setupOf(address);
  const turns = turnsOf(address);
  const last = turns.at(-1);
  const toMove = last ? opponent(last.by) : first;

  const opening = useJob(openingJob, { kind: "opening", position: start, play });
  const later = useJob(sceneJob, last && { kind: "scene", position: last.to, play });
  const scene = (last ? later : opening).value;
  const current = useMemo(() => {
    if (!opening.value || !scene) return undefined;
    const cards = dealCards(opening.value, scene, turns);
    const extras = scene.extra_moves.map((move): Option => ({ ...move, spots: [], takes: [], offsets: [] }));
    return {
      position: scene.position,
      cards,
      options: [...cards.flatMap((card) => card.options), ...extras],
    };
  }, [opening.value, scene, turns]);
  // The last cards stay up until the next have come, but nothing can be played on them.
  const shown = useRef<{ key: string; cards: Card[] }>(undefined);
  if (current) shown.current = { key: keyOf(address), cards: current.cards };
  const isOver = current?.options.length === 0;

  // The best move serves as the reply or as the hint, so on your turn it is sought while you think.
  const thought = useJob(
    thoughtJob,
    current && !isOver ? { kind: "choose", position: current.position, play } : undefined,
  );
  const best = current?.options.find(({ to }) => to === thought.value?.move?.to);

  const make = (option: Option) => setTurns(address, [...turns, { ...option, by: toMove } satisfies Turn]);
  const reply = useRef<() => void>(undefined);
  reply.current = toMove === "mexwell" && best ? () => make(best) : undefined;
  useEffect(() => {
    const timer = setTimeout(() => reply.current?.(), REPLY_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [toMove, best]);

  const yours = turns.findLastIndex((turn) => turn.by === "you");
  return {
    start,
    play,
    cards: shown.current?.key === keyOf(address) ? shown.current.cards : undefined,
    /** The question of who wins from here. */
    question: {
      view: "solve" as const,
      position: current?.position,
      play: address.play,
      groups: address.groups,
    },
    turns,
    toMove,
    /** Those that are yours to make now. */
    options: toMove === "you" && current ? current.options : [],
    thought,
    best,
    drawing: opening.fault ? opening : later,
    winner: isOver ? (play === "misere" ? toMove : opponent(toMove)) : undefined,
    make,
    restart: () => setTurns(address, []),
    undo: yours < 0 ? undefined : () => setTurns(address, turns.slice(0, yours)),
  };
}
