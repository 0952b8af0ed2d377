package cli

import (
	"errors"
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
	"help.cobra.default",
	"help.cobra.help-flag",
	"help.cobra.version-flag",
	"help.cobra.help",
	"help.cobra.completion",
	"help.cobra.more",
}

// translateCobra puts what cobra and pflag say into a language, which neither has a setting for.
func translateCobra(root *cobra.Command, l words.Language) {
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return words.Say("cli.see-help").Phrase("problem", flagProblem(err)).Text("command", cmd.CommandPath()).Wrap(err)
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

func flagProblem(err error) words.Message {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return words.Say("cli.bad-flag-value").Text("value", strconv.Quote(bad.GetValue())).Text("flag", bad.GetFlag().Name).Phrase("reason", words.Of(bad.Unwrap()))
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		return words.Say("cli.unknown-flag").Text("flag", unknown.GetSpecifiedName())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return words.Say("cli.flag-needs-value").Text("flag", bare.GetFlag().Name)
	}
	return words.Of(err)
}
