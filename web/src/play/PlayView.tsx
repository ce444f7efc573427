import { useState } from "preact/hooks";

import type { Address } from "../state/address";
import { drafted } from "../state/drafts";
import { ask, visit } from "../state/visit";
import { Choice, PlayChoice } from "../ui/Choice";
import { Examples } from "../ui/Examples";
import { AddressField, Form } from "../ui/Form";
import { Lessons, useLessons } from "../ui/Lessons";
import { Notation } from "../ui/Notation";
import { PositionProblem } from "../ui/PositionProblem";
import { Working } from "../ui/Working";
import { Boards } from "./Boards";
import { GameList } from "./GameList";
import { setupOf } from "./turns";
import { useMatch } from "./useMatch";

const EXAMPLES = {
  Kayles: { position: "kayles(9)" },
  "Misère Nim": { position: "*3 + *4 + *5", play: "misere" },
  "Dawson’s Chess": { position: "dawsons-chess(10)", play: "misere" },
  Chomp: { position: "chomp(4x6)" },
  Hackenbush: { position: "hackenbush(0-a,a-b,b-c,c-0,b-d,d-d,0-e,e-f,f-g,f-h)" },
  Coins: { position: "coins(B>A, C>A, C>B, D>B, E>C, E>D, E>A; B,C,E,E)" },
  Notakto: { position: "notakto(2)", play: "misere", first: "mexwell" },
  "A mixed sum": { position: "kayles(5) + chomp(3x3) + *2" },
  "A misère group": { position: "misere(nim(1,2,3)) + kayles(4)" },
};

export function PlayView({ address: given }: { address: Address }) {
  const { start, play } = setupOf(given);
  const address = { ...given, position: start };
  const match = useMatch(address);
  const lessons = useLessons(start, play);
  const fault = match.cards ? undefined : match.drawing.fault;

  // A switch starts a new game, so during one it waits for a yes.
  const [waiting, setWaiting] = useState<{ during: unknown; wanted: Address }>();
  const wanted = waiting?.during === visit.value ? waiting.wanted : undefined;
  const isUnderWay = match.turns.some(({ by }) => by === "you") && !match.winner;
  const onChoose = (wanted: Address) =>
    isUnderWay ? setWaiting({ during: visit.peek(), wanted }) : ask(wanted);
  const switches = wanted ?? address;
  return (
    <>
      <h1>Play a perfect opponent</h1>
      <p class="lead">On your turn, make one move on any one of the boards.</p>
      <Form address={switches}>
        <GameList address={switches} />
        <AddressField address={address} name="position" label="Position" isInvalid={!!fault?.place} />
        <button class="primary">New game</button>
      </Form>
      <PositionProblem address={address} fault={fault} />
      <Notation />
      <Examples view="play" examples={EXAMPLES} />
      <div class="toolbar">
        <PlayChoice address={switches} onChoose={onChoose} />
        <Choice
          label="First move"
          options={{ you: "You start", mexwell: "Mexwell starts" }}
          chosen={setupOf(switches).first}
          onChoose={(first) => onChoose({ ...drafted(switches), first })}
        />
      </div>
      {wanted && (
        <div class="card actions" role="alert">
          That starts a new game, and this one is under way.
          <button type="button" onClick={() => ask(wanted)}>
            Start again
          </button>
          <button type="button" onClick={() => setWaiting(undefined)}>
            Keep playing
          </button>
        </div>
      )}
      <div class="with-rules">
        <div>
          {match.cards ? (
            <Boards match={match} cards={match.cards} />
          ) : (
            !fault && <Working>Setting out the boards…</Working>
          )}
        </div>
        <Lessons lessons={lessons} play={play} />
      </div>
    </>
  );
}
