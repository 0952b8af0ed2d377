package nodeapi

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// A Launch is what a process or a worker is started with. It is binding.launch.
type Launch struct {
	// File is the main file. If the launch Evaluates, it only names Code.
	File      string
	Evaluates bool
	Code      string
	// Argv is process.argv after Node's own path.
	Argv, ExecArgv []string
	// Env has a NAME=VALUE for each variable.
	Env []string
	Dir string
	// Worker is set for a thread. Serialization is "json" or "advanced" for a process with an IPC channel.
	Worker        bool
	Serialization string
}

// FirstLaunch returns the launch of a run's own process. main and dir are paths within the root.
func FirstLaunch(main, dir string, args []string, env map[string]string) Launch {
	file := path.Join(mountPoint, main)
	launch := Launch{File: file, Argv: append([]string{file}, args...), Dir: path.Join(mountPoint, dir)}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		launch.Env = append(launch.Env, name+"="+env[name])
	}
	return launch
}

// Getenv returns a variable as it was at the launch, or "".
func (l Launch) Getenv(name string) string {
	for _, variable := range l.Env {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}
