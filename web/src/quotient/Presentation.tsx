import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { Quotient } from "../engine/protocol";
import { grouped } from "../ui/numbers";
import { Reach } from "./Reach";
import { Word } from "./Word";

const FIRST_SHOWN = 60;

function List({ items, total, isWhole }: { items: ComponentChildren[]; total: number; isWhole: boolean }) {
  const shown = isWhole ? items : items.slice(0, FIRST_SHOWN);
  return (
    <>
      {shown.map((item, at) => (
        <span key={at}>
          <span class="unbroken">
            {item}
            {at + 1 < total && ","}
          </span>{" "}
        </span>
      ))}
      {total > shown.length && <span class="more">… {grouped(total - shown.length)} more </span>}
    </>
  );
}

export function Presentation({ quotient }: { quotient: Quotient }) {
  const [isWhole, setIsWhole] = useState(false);
  const { generators, relations, relation_count, p_portion, p_size } = quotient;
  const equation = ([left, right]: [string, string]) => (
    <>
      <Word word={left} /> = <Word word={right} />
    </>
  );
  const word = (word: string) => <Word word={word} />;
  return (
    <section class="card" aria-label="Presentation">
      <h2>
        Presentation <small>a sum is lost for the player to move exactly when its product is in P</small>
        <Reach summary={quotient} />
      </h2>
      <p class="formula">
        <i>Q</i> ≅ ⟨{" "}
        <List
          items={generators.map((generator) => word(generator.word))}
          total={generators.length}
          isWhole={isWhole}
        />
        | <List items={relations.map(equation)} total={relation_count} isWhole={isWhole} />⟩
      </p>
      <p class="formula">
        <i>P</i> = {"{ "}
        <List items={p_portion.map(word)} total={p_size} isWhole={isWhole} />
        {"}"}
      </p>
      <p class="formula muted">
        <List
          items={generators.map(({ word: name, heap }) => (
            <>
              {word(name)} = Φ({heap})
            </>
          ))}
          total={generators.length}
          isWhole={isWhole}
        />
      </p>
      <p class="muted small">
        Q is the quotient. Its elements are the products of the letters before the bar, and the equations
        after it say which products are equal. Φ(n) is the element of heap n, and a sum of heaps has the
        product of theirs.
      </p>
      {Math.max(relation_count, p_size) > FIRST_SHOWN && (
        <button type="button" onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? "Show less" : "Show more"}
        </button>
      )}
    </section>
  );
}
