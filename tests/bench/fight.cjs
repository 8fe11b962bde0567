// A boardgame.io server that does work like Fracas's: a state of the same size, dice, a wound, a card, a view that
// hides the foe's sheet, and every move saved in PostgreSQL. It is given the database's URL and a table as JSON.
const { Server, SocketIO } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [url, table] = process.argv.slice(2);

const fight = {
  name: "fight",
  disableUndo: true,
  setup: () => ({ count: 0, ...JSON.parse(table) }),
  moves: {
    strike: {
      client: false,
      move: ({ G, random }) => {
        G.count += 1;
        const target = G.fighters[G.count % 2];
        const [attack, damage] = [random.D10(), random.D6()];
        if (attack <= 5) target.state.wounds = { chest: damage };
        G.card.text = `${target.name} is struck at: ${attack}, for ${damage}`;
      },
    },
  },
  playerView: ({ G, playerID }) => {
    if (playerID === "0") return G;
    const [own, { sheet, state, ...foe }] = G.fighters;
    return { ...G, fighters: [own, foe] };
  },
};
const db = new PostgresStore(url, { logging: false });
const transport = new SocketIO({ socketOpts: { pingInterval: 600_000 } });
const { app } = Server({ games: [fight], origins: [], transport, db });
// Its own `run` would listen on every address.
db.connect().then(() => {
  const http = app.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${http.address().port}`));
});
