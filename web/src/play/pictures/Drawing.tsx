import type { Card } from "../cards";
import type { Spot } from "../useSpots";
import { Coins } from "./Coins";
import { Graph } from "./Graph";
import { Grid } from "./Grid";
import { Hackenbush } from "./Hackenbush";
import { Heaps } from "./Heaps";
import { Row } from "./Row";
import { Sprouts } from "./Sprouts";

export function Drawing({
  card: {
    whole: { picture: whole },
    parts,
    turns,
  },
  spot,
}: {
  card: Card;
  spot: Spot;
}) {
  const now = parts[0]?.picture ?? turns.at(-1)?.remains;
  const gone = new Set(turns.flatMap(({ takes }) => takes));
  switch (whole.kind) {
    case "row":
      return <Row whole={whole} parts={parts} spot={spot} />;
    case "heaps":
      return <Heaps whole={whole} sizes={now?.kind === "heaps" ? now.sizes : []} spot={spot} />;
    case "grid":
      return <Grid whole={whole} rows={now?.kind === "grid" ? now.rows : []} turns={turns} spot={spot} />;
    case "graph":
      return <Graph whole={whole} gone={gone} spot={spot} />;
    case "hackenbush":
      return <Hackenbush edges={whole.edges} ground={whole.ground} gone={gone} spot={spot} />;
    case "coin": {
      const coins = parts.flatMap(({ picture }) => (picture.kind === "coin" ? [picture.at] : []));
      return <Coins names={whole.names} targets={whole.targets} coins={coins} spot={spot} />;
    }
    case "sprouts":
      return <Sprouts parts={parts} last={turns.at(-1)?.names?.line} spot={spot} />;
    case "none":
      return null;
  }
}
