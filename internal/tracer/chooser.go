package tracer

import "github.com/frameloop/frameloop/internal/sched"

// Chooser returns the chooser for a schedule's ID, whose decisions t records. It is nil for "".
func (t *Tracer) Chooser(id string) (*sched.Chooser, error) {
	if id == "" {
		return nil, nil
	}
	schedule, err := sched.ParseSchedule(id)
	if err != nil {
		return nil, err
	}
	return sched.NewChooser(schedule, t.Emit), nil
}
