package history

import "github.com/frameloop/frameloop/trace"

// followerReach is how many events a visitor can count on seeing on either side of its cursor.
const followerReach = 256

// A Follower reads a run as it goes, in steady memory. It visits each cursor
// a little late, so that the visitor can tell how a short job turned out.
type Follower struct {
	*History
	visit func(Cursor)
	next  Cursor
}

// Follow returns a follower that calls visit with each cursor in turn.
func Follow(visit func(Cursor)) *Follower { return &Follower{History: New(0), visit: visit} }

// Add takes the run's next event.
func (f *Follower) Add(e trace.Event) {
	f.Append(e)
	f.visitUpTo(f.Last() - followerReach)
	if f.Len()%segmentEffort == 0 {
		f.DropBefore(f.next - followerReach)
	}
}

// Flush visits the cursors that are left when the run has ended.
func (f *Follower) Flush() { f.visitUpTo(f.Last()) }

func (f *Follower) visitUpTo(c Cursor) {
	for ; f.next <= c; f.next++ {
		f.visit(f.next)
	}
}
