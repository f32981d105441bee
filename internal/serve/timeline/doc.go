// Package timeline remembers a running game, so that any tick of its past can be
// read while it plays on.
//
// A history is a row of chapters. A chapter has one set of rules, a first snapshot,
// the commands accepted since, and further snapshots that only make reading faster.
// One begins at the start, at each reload, and when the commands of the one before
// fill a sixteenth of the budget. Chapters, commands and snapshots are each in a
// lock-free map by tick, so the world's goroutine never waits for a reader.
//
// A replay knows only the mods and the commands. It cannot follow a world that has
// [sim.Options.Rules], or that [sim.World.Exec] has changed.
//
// # Snapshots
//
// A snapshot is due every 30 ticks. The world's goroutine only copies the world;
// the timeline's own goroutine packs the copy as a save is packed. A snapshot is
// put off while the previous one is being packed, and until 19 times as long as
// that one's copying has passed. So at full speed they lie further apart, and take
// about a twentieth of the time at most.
//
// A read restores the nearest earlier snapshot and replays, or goes on from a world
// that an earlier read left. If it has 60 ticks or more to replay, it leaves a
// snapshot 30 ticks before its goal, and from 120 ticks another halfway. Two reads
// run at once, and the rest wait.
//
// # Thinning
//
// Over the budget, or over 512 further snapshots, the one to go is that whose loss
// leaves the smallest gap for its age, the ticks played since it was made. So gaps
// grow in proportion to age, and a part of the past that was read lately stays
// dense. Thinning makes reads slower, and loses no tick.
//
// # Limits
//
// Commands and first snapshots cannot be thinned. When they take over half of the
// budget, or there are over 64 chapters, the oldest chapter is forgotten: the
// first tick of [Timeline.Range] rises, and reading before it is [ErrOutOfRange].
// The newest chapter is always kept, even if it alone is over the budget.
//
// The budget counts packed snapshots and commands, and is restored just after each
// addition. Outside it are the copies that wait to be packed, the two worlds of the
// readers, and the chapters' definitions.
package timeline
