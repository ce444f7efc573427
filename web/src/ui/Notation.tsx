import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Definitions } from "./Definitions";
import { useGames } from "./useGames";

const POSITIONS = {
  "*3 + *5": "nim-heaps; a plus makes a sum, and each turn is a move in one of its terms",
  "kayles(4,5)": "two heaps of one game; kayles alone is the game itself",
  "0.137(4,10)": "heaps of an octal game: bit j of digit k allows taking k tokens and leaving j heaps",
  "subtract{1,3,4}(20)": "take one of these amounts",
  "subtract{k(k+1)/2}(20)": "take an amount that a formula gives for k = 1, 2, 3, …",
  "cut{1,4}(30)": "cut a heap 1 or 4 times, taking nothing",
  "1000 x kayles(9)": "copies of a term",
  "nim(10^15, 1e9)": "large numbers: 10 to the power 15, and a 1 with 9 zeros",
  "{{2},3,0}": "a game by its options; a number is a nim-heap",
  "chomp(3x4)": "rows × columns, or row lengths as in chomp(4,2,2)",
  "cram(..#/...)": "a board under way: / starts the next row, . is a free square and # a covered one",
  "hackenbush(0-1,1-2,2-0)":
    "green Hackenbush; 0 is the ground, unless one is named as in hackenbush(a-b; a)",
  "coins(B>A, C>B; B,C)": "arrows, then coins; a move slides a coin along an arrow",
  "notakto(2) + sprouts(3)": "two empty boards, and three spots",
  "node-kayles(a-b-c)":
    "a graph by its edges, or path(n), cycle(n), grid(3x4), complete(n), petersen(n,k) or queens(n)",
  "misere(*1 + *2) + *3": "a misère group inside a normal-play sum",
};

const HEAP_GAMES = {
  kayles:
    "a heap game by its name; also nim, dawsons-chess, dawsons-kayles, guiles, officers, treblecross, grundy and lasker",
  "0.137": "an octal game: bit j of digit k allows taking k tokens and leaving j heaps",
  "4.7": "a 4 before the point also allows splitting a heap in two, taking nothing",
  "subtract{1,3,4}": "take one of these amounts",
  "cut{1,4}": "cut a heap 1 or 4 times, taking nothing",
};

const POSITIONS_AS_GAMES = {
  "{{2},0}": "a game by its options; a number is a nim-heap",
  "chomp(2x3)": "any position that Solve takes; the parts that can arise from it are its heaps",
};

function Help({ title, children }: { title: string; children: ComponentChildren }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details class="help" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && (
        <div class="card scroll" tabindex={0}>
          {children}
        </div>
      )}
    </details>
  );
}

export function Notation() {
  return (
    <Help title="How to write a position">
      <Definitions terms={Object.entries(POSITIONS)} isCode />
      <Games />
    </Help>
  );
}

export function GameNotation({ takesPositions = false }) {
  return (
    <Help title="How to write a game">
      <Definitions
        terms={Object.entries({ ...HEAP_GAMES, ...(takesPositions && POSITIONS_AS_GAMES) })}
        isCode
      />
    </Help>
  );
}

function Games() {
  return (
    <>
      <h2>The games that have a name</h2>
      <Definitions terms={useGames().map(({ example, rules }) => [example, rules])} isCode />
    </>
  );
}
