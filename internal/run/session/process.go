package session

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/frameloop/frameloop/internal/guard/child"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/limit"
)

// Process is the window's side of a simulation. None of its methods blocks.
type Process struct {
	// Reports is closed after one that has a Failure.
	Reports <-chan Report

	cmd      *exec.Cmd
	requests chan request
	stopped  chan struct{}
	permit   Permit
}

// Start starts a child process of this binary. It runs nothing before its first permit.
// If it cannot start, its one report says why.
func Start(config program.Config) *Process {
	registerTypes()
	reports := make(chan Report, 64)
	p := &Process{Reports: reports, requests: make(chan request, 4096), stopped: make(chan struct{})}
	if err := p.start(config, reports); err != nil {
		reports <- Report{Status: Status{Failure: "the simulation could not start: " + err.Error()}}
		close(reports)
	}
	return p
}

func (p *Process) start(config program.Config, reports chan<- Report) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var stderr child.Dump
	p.cmd = exec.Command(self, Command)
	p.cmd.Stderr, p.cmd.SysProcAttr = &stderr, child.Unseen()
	if filepath.IsAbs(config.File) {
		if p.cmd.Dir, err = moveInto(&config); err != nil {
			return err
		}
	}
	in, err := p.cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := p.cmd.Start(); err != nil {
		return err
	}
	go p.write(gob.NewEncoder(in), config)
	go func() {
		defer close(reports)
		status := p.read(out, reports)
		_ = p.cmd.Process.Kill() // it may be gone already
		_ = p.cmd.Wait()         // its state says more than the error
		if status.Failure == "" {
			status.Failure = explainDeath(p.cmd.ProcessState, &stderr)
			p.deliver(reports, Report{Status: status})
		}
	}()
	return nil
}

// moveInto rewrites config for a process that works in the main file's folder, and returns that
// folder. The trace then names files briefly enough for the panes.
func moveInto(config *program.Config) (dir string, err error) {
	absolute := func(path string) string {
		if path != "" && err == nil {
			path, err = filepath.Abs(path)
		}
		return path
	}
	mocks := map[string]string{}
	for url, file := range config.Mocks {
		mocks[url] = absolute(file)
	}
	config.Root, config.Mocks = absolute(config.Root), mocks
	dir, config.File = filepath.Split(config.File)
	return dir, err
}

// Allow sets how far the simulation may run.
func (p *Process) Allow(permit Permit) {
	if permit != p.permit && p.ask(request{Permit: permit}) {
		p.permit = permit
	}
}

// Send gives the page input, and reports whether that could be done.
func (p *Process) Send(input program.TimedInput) bool {
	return p.ask(request{Permit: p.permit, Input: &input})
}

// Stop ends the child process, whatever it is doing. It must be called once.
func (p *Process) Stop() {
	close(p.stopped)
	if p.cmd != nil && p.cmd.Process != nil {
		_ = p.cmd.Process.Kill() // it may be gone already
	}
}

func (p *Process) ask(r request) bool {
	select {
	case p.requests <- r:
		return true
	default:
		return false
	}
}

// write ends quietly if the child has gone, since read reports that.
func (p *Process) write(encoder *gob.Encoder, config program.Config) {
	for err := encoder.Encode(config); err == nil; {
		select {
		case r := <-p.requests:
			err = encoder.Encode(r)
		case <-p.stopped:
			return
		}
	}
}

// read passes reports on until there are no more, and returns the last status.
func (p *Process) read(out io.Reader, reports chan<- Report) (last Status) {
	decoder := gob.NewDecoder(bufio.NewReaderSize(out, 1<<16))
	var unpacker display.Unpacker
	for last.Failure == "" {
		var report Report
		if decoder.Decode(&report) != nil {
			break
		}
		eachPicture(report.Events, func(list *display.List) *display.List {
			unpacker.Unpack(list)
			return list
		})
		if last = report.Status; !p.deliver(reports, report) {
			break
		}
	}
	return last
}

func (p *Process) deliver(reports chan<- Report, report Report) bool {
	select {
	case reports <- report:
		return true
	case <-p.stopped:
		return false
	}
}

// explainDeath says in plain words why the child died.
func explainDeath(state *os.ProcessState, stderr *child.Dump) string {
	if cause := child.CauseOfDeath(state, stderr); cause != "" {
		return (&limit.Error{Cause: cause}).Error()
	}
	if first, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); first != "" {
		return "the simulation ended: " + strings.TrimPrefix(first, "frameloop: ")
	}
	return fmt.Sprintf("the simulation's process ended (%v)", state)
}
