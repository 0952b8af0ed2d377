package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/report"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/web/viewer"
)

// A recording has only to last until the engine comes, and must come long before it.
const (
	recordedFor   = 1100 * time.Millisecond
	recordedBytes = 40_000
)

// An edition and an example are manifest.ts's.
type (
	edition struct {
		Viewer   map[string]string `json:"viewer"`
		Texts    map[string]string `json:"texts"`
		Examples []example         `json:"examples"`
	}
	example struct {
		gallery.Entry
		Reading   gallery.Reading `json:"reading"`
		Recording string          `json:"recording"`
		Whole     bool            `json:"whole"`
	}
)

func (b builder) editions() error {
	for _, l := range words.Languages() {
		texts, err := textsIn(filepath.Join(b.folder, "site"), l)
		if err != nil {
			return err
		}
		entries := gallery.Entries(l)
		e := edition{viewer.Texts(l), texts, make([]example, len(entries))}
		var recorders errgroup.Group
		recorders.SetLimit(runtime.NumCPU())
		for i, entry := range entries {
			recorders.Go(func() (err error) {
				e.Examples[i], err = b.record(entry, l)
				return err
			})
		}
		if err := recorders.Wait(); err != nil {
			return err
		}
		written, err := json.Marshal(e)
		if err != nil {
			return err
		}
		b.addPacked(string(l)+".json", written)
	}
	return nil
}

// record runs an example as live.ts would, so that the engine can take over at the same step.
func (b builder) record(entry gallery.Entry, l words.Language) (example, error) {
	reading := gallery.Read(entry.Text, l)
	config := program.Config{File: reading.File, Source: entry.Text.Source, HasSource: true, Host: program.Host(reading.Host), For: recordedFor}
	config.FS, config.Width, config.Height = newSite().files, gallery.Width, gallery.Height
	var recording bytes.Buffer
	for {
		if err := report.Record(&recording, config, l); err != nil {
			return example{}, fmt.Errorf("recording %s: %w", entry.Name, err)
		}
		if recording.Len() <= recordedBytes || config.For < recordedFor/16 { // a single long task is no shorter for less time
			break
		}
		config.For /= 3
		recording.Reset()
	}
	result, err := program.Run(config, program.Output{})
	return example{entry, reading, b.add(entry.Name+"."+string(l)+".run", recording.Bytes()), err != nil || result.Remaining == ""}, nil
}

var saying = regexp.MustCompile(`\b(?:say|message)\("([a-z0-9.-]+)"`)

// textsIn returns the catalogue's texts that the scripts of a folder name.
func textsIn(folder string, l words.Language) (map[string]string, error) {
	names, err := filepath.Glob(filepath.Join(folder, "*.ts"))
	texts := map[string]string{}
	for _, name := range names {
		script, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for _, match := range saying.FindAllStringSubmatch(string(script), -1) {
			if texts[match[1]], err = l.Pattern(match[1]); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return texts, err
}
