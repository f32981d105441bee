// Package sim plays a game: it makes a [World] from a set of definitions, ticks it
// a day at a time, takes commands and answers queries.
//
//   - Start: [New], or [Restore] from a [Snapshot]. Package saves reads and writes files.
//   - Play: [World.Tick], and between ticks [World.Apply] with a [Command].
//   - Tell a player what is coming: [World.Outlook] for a command, and [World.Ledger] for the month.
//   - Fill a menu, or a map's colours, with no allocation: [Judge] and [World.Compile].
//   - Ask who has what: [World.Buildings], [World.Modifiers] and [World.TradeGoods],
//     each with Has, Get and Filter.
//   - Read the rest: [World.Province], [World.Country], [World.Stock], [World.Stat],
//     [World.Explain], [World.Var], [World.Choices], or anything with [World.Eval].
//   - Read what mods declare: [World.Held], [World.Value], [World.Field] and [World.Description].
//   - Read entities: [World.AppendEntities], [World.FindEntity] and [World.Entity].
//   - Extend it in Go: [Options.Rules] run in each tick and may give commands, and [Options.OnChange]
//     hears what happened.
//   - Find a way across the map: [World.NewRouter].
//   - See which rule is slow: [Options.Clock] and [World.Profile].
//   - Try something out on a copy: [World.CopyFrom].
//   - Compare two worlds: [World.Checksum].
//
// The same definitions, seed and commands give the same world on every machine. A
// tick allocates nothing unless a pool is full, which [World.Pools] shows.
//
// One goroutine uses a World at a time, even to read it. Queries take an ID that
// names nothing as none, and return zero, as scripts do.
package sim
