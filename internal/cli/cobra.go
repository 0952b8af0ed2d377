package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frameloop/frameloop/internal/view/words"
)

// cobraTexts are the words that cobra adds to a command's help.
var cobraTexts = []string{
	"help.cobra.usage",
	"help.cobra.aliases",
	"help.cobra.examples",
	"help.cobra.commands",
	"help.cobra.flags",
	"help.cobra.global-flags",
	"help.cobra.flags-place",
	"help.cobra.command-place",
	"help.cobra.default",
	"help.cobra.help-flag",
	"help.cobra.version-flag",
	"help.cobra.more",
}

// translateCobra puts what cobra and pflag say into a language, which neither has a setting for.
func translateCobra(root *cobra.Command, l words.Language) {
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return seeHelp(cmd, flagProblem(err)).Wrap(err)
	})
	writeUsage := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		var pairs []string
		for _, id := range cobraTexts {
			text := words.Say(id).Text("name", cmd.Name()).Text("path", cmd.CommandPath())
			pairs = append(pairs, text.String(), text.In(l))
		}
		var usage strings.Builder
		out := cmd.OutOrStderr()
		cmd.SetOut(&usage)
		defer cmd.SetOut(out)
		if err := writeUsage(cmd); err != nil {
			return err
		}
		_, err := strings.NewReplacer(pairs...).WriteString(out, usage.String())
		return err
	})
}

// addCobraCommands adds the commands that cobra would, with the catalogue's words. They keep the output that root has now.
func addCobraCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Short, cmd.Long = "help.cobra.help", ""
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if found, _, _ := root.Find(args); found == root && len(args) > 0 {
					return unknownCommand(root, args[0])
				}
				return nil
			}
		case "completion":
			cmd.Short, cmd.Long = "help.cobra.completion", ""
			for _, shell := range cmd.Commands() {
				describeCompletion(shell)
			}
		}
	}
}

func describeCompletion(shell *cobra.Command) {
	shell.Short, shell.Long = "help.cobra.shell", "help.cobra.shell-setup"
	shell.Example = fmt.Sprintf(map[string]string{
		"bash": "  source <(%s)", "zsh": "  autoload -U compinit; compinit; source <(%s)",
		"fish": "  %s | source", "powershell": "  %s | Out-String | Invoke-Expression",
	}[shell.Name()], shell.CommandPath())
	shell.Args = atMost(0)
	shell.Flags().Lookup("no-descriptions").Usage = "help.cobra.no-descriptions"
}

func seeHelp(cmd *cobra.Command, problem words.Message) words.Message {
	return words.Say("cli.see-help").Phrase("problem", problem).Text("command", cmd.CommandPath())
}

func unknownCommand(root *cobra.Command, word string) error {
	return seeHelp(root, words.Say("cli.unknown-command").Text("word", strconv.Quote(word))).Err()
}

func flagProblem(err error) words.Message {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return words.Say("cli.bad-flag-value").Text("value", strconv.Quote(bad.GetValue())).Text("flag", bad.GetFlag().Name).Phrase("reason", valueProblem(bad.Unwrap()))
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			return words.Say("cli.unknown-short-flag").Text("flag", letters)
		}
		return words.Say("cli.unknown-flag").Text("flag", unknown.GetSpecifiedName())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return words.Say("cli.flag-needs-value").Text("flag", bare.GetFlag().Name)
	}
	if malformed, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return words.Say("cli.bad-flag-syntax").Text("flag", malformed.GetSpecifiedFlag())
	}
	return words.Of(err)
}

// valueProblem words what strconv found wrong with the value of one of pflag's own types.
func valueProblem(err error) words.Message {
	switch number, ok := errors.AsType[*strconv.NumError](err); {
	case !ok:
		return words.Of(err)
	case errors.Is(err, strconv.ErrRange):
		return words.Say("cli.value.too-large")
	case number.Func == "ParseBool":
		return words.Say("cli.value.not-boolean")
	case number.Func == "ParseFloat":
		return words.Say("cli.value.not-number")
	case number.Func == "ParseUint":
		return words.Say("cli.value.not-natural")
	}
	return words.Say("cli.value.not-integer")
}
