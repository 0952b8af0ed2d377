package check

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/guard/child"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/limit"
)

// WorkerCommand is the hidden command that must call [Serve].
const WorkerCommand = "check-worker"

// A Job is one file to check.
type Job struct {
	Config  program.Config
	Budgets Budgets
	// AllOrders, if set, checks every order within these bounds.
	AllOrders *explore.Options
}

// GobEncode keeps a budget of zero, which gob by itself would take for none.
func (b Budgets) GobEncode() ([]byte, error) { return json.Marshal(b) }

// GobDecode is the reverse of GobEncode.
func (b *Budgets) GobDecode(data []byte) error { return json.Unmarshal(data, b) }

func (j Job) run() Report {
	if j.AllOrders != nil {
		return AllOrders(j.Config, j.Budgets, *j.AllOrders)
	}
	return Run(j.Config, j.Budgets)
}

// A Worker checks one file after another in a child process. The watchdog judges a whole process,
// so this way a runaway file is neither hidden by others nor fatal to them. The zero value is ready.
type Worker struct {
	// Watched, if set, is the path of a file, and OnRead is called if a run reads it.
	Watched string
	OnRead  func()

	child *process
}

type request struct {
	Job     Job
	Watched string
}

// A reply has a job's report, unless it says that the watched file is being read. That is sent at
// once, as the child may not live to report.
type reply struct {
	Report  Report
	Reading bool
}

type process struct {
	cmd      *exec.Cmd
	dump     child.Dump
	requests *gob.Encoder
	replies  *gob.Decoder
}

// Check returns the report on a job, whatever becomes of the child.
func (w *Worker) Check(job Job) Report {
	if w.child == nil {
		var err error
		if w.child, err = startChild(); err != nil {
			return Unreadable(job.Config.File, err)
		}
	}
	c := w.child
	var last reply
	err := c.requests.Encode(request{job, w.Watched})
	for err == nil {
		last = reply{}
		if err = c.replies.Decode(&last); !last.Reading {
			break
		}
		w.OnRead()
	}
	if err != nil {
		w.Close()
		return Unreadable(job.Config.File, c.death())
	}
	if last.Report.Status == program.StatusLimited {
		w.Close() // it may be stuck, or full of garbage
	}
	return last.Report
}

// Close ends the child process, if there is one.
func (w *Worker) Close() {
	if c := w.child; c != nil {
		_ = c.cmd.Process.Kill() // it may be gone already
		_ = c.cmd.Wait()         // its state says more than the error
		w.child = nil
	}
}

func startChild() (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &process{cmd: exec.Command(self, WorkerCommand)}
	c.cmd.Stderr = &c.dump
	in, inErr := c.cmd.StdinPipe()
	out, outErr := c.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := c.cmd.Start(); err != nil {
		return nil, err
	}
	c.requests, c.replies = gob.NewEncoder(in), gob.NewDecoder(out)
	return c, nil
}

func (c *process) death() error {
	if cause := child.CauseOfDeath(c.cmd.ProcessState, &c.dump); cause != "" {
		return &limit.Error{Cause: cause}
	}
	return fmt.Errorf("the process that ran the file ended early (%v)", c.cmd.ProcessState)
}

// Serve is the child's side of a [Worker].
func Serve(in io.Reader, out io.Writer) error {
	var (
		requests, replies = gob.NewDecoder(in), gob.NewEncoder(out)
		mu                sync.Mutex // for replies and file
		file              string
	)
	giveUp := func(stop *limit.Error) {
		mu.Lock()
		_ = replies.Encode(reply{Report: Unreadable(file, stop)}) // if this fails, the parent has gone
		os.Exit(program.StatusLimited)
	}
	send := func(r reply) error {
		mu.Lock()
		defer mu.Unlock()
		return replies.Encode(r)
	}
	for {
		var r request
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s is for check's own use: %w", WorkerCommand, err)
		}
		mu.Lock()
		file = r.Job.Config.File
		mu.Unlock()
		watchdog.Start(r.Job.Config.Watchdog, giveUp)
		stop := files.Watch(r.Watched, func() { _ = send(reply{Reading: true}) }) // if this fails, so does the report
		report := r.Job.run()
		stop()
		if err := send(reply{Report: report}); err != nil {
			return err
		}
	}
}
