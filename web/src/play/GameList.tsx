import type { Address } from "../state/address";
import { ask } from "../state/visit";
import { useGames } from "../ui/useGames";

/** Every game that the engine knows by name. Choosing one starts its example, in its usual convention. */
export function GameList({ address }: { address: Address }) {
  const games = useGames();
  const chosen = games.some(({ example }) => example === address.position) ? address.position : "";
  const choose = (position: string) => {
    const isMisere = games.find(({ example }) => example === position)?.is_usually_misere;
    ask({ ...address, position, play: isMisere ? "misere" : undefined });
  };
  return (
    <label class="field">
      <span>Game</span>
      <select value={chosen} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        <option value="" disabled>
          Choose from the list…
        </option>
        {games.map(({ name, example }) => (
          <option key={example} value={example}>
            {games.filter((other) => other.name === name).length > 1 ? example : name}
          </option>
        ))}
      </select>
    </label>
  );
}
