import type { Block } from "../engine/protocol";

function Table({ rows: [header = [], ...rows] }: { rows: string[][] }) {
  return (
    <div class="scroll whole" tabindex={0}>
      <table class="plain">
        <thead>
          <tr>
            {header.map((cell, at) => (
              <th key={at} scope="col">
                {cell}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, at) =>
                at === 0 ? (
                  <th key={at} scope="row">
                    {cell}
                  </th>
                ) : (
                  <td key={at}>{cell}</td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The pieces of a strategy sheet, or of a rule. */
export function Blocks({ blocks }: { blocks: Block[] }) {
  return blocks.map((block, at) => {
    switch (block.kind) {
      case "text":
        return <p key={at}>{block.content}</p>;
      case "list":
        return (
          <ul key={at}>
            {block.content.map((item, at) => (
              <li key={at}>{item}</li>
            ))}
          </ul>
        );
      case "run":
        return (
          <p key={at}>
            <code>{block.content.join(", ")}</code>
          </p>
        );
      case "table":
        return <Table key={at} rows={block.content} />;
      case "pictures":
        return (
          <div key={at} class="scroll whole pictures" tabindex={0}>
            {block.content.map((lines, at) => (
              <pre key={at}>{lines.join("\n")}</pre>
            ))}
          </div>
        );
    }
  });
}
