package cli

import (
	"io"
	"os"

	"github.com/jeandeaual/go-locale"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frameloop/frameloop/internal/view/words"
)

const (
	// LanguageFlag is the flag that every command has for its language.
	LanguageFlag = "lang"
	// languageVariable stands in for the system's language, which only Linux lets a script set.
	languageVariable = "FRAMELOOP_LANG"
)

// languageOf finds the language ahead of cobra, since the commands are built with it.
func languageOf(args []string) words.Language {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.BoolP("help", "h", false, "") // or the parsing would end there
	asked := flags.String(LanguageFlag, "", "")
	_ = flags.Parse(args) // cobra reports whatever is wrong
	for _, name := range []string{*asked, os.Getenv(languageVariable)} {
		if l, err := words.ParseLanguage(name); err == nil {
			return l
		}
	}
	preferred, _ := locale.GetLocales() // a system that will not say gets English
	for _, name := range preferred {
		if l, err := words.ParseLanguage(name); err == nil {
			return l
		}
	}
	return words.English
}

// addLanguageFlag lists and checks the flag that languageOf has read.
func addLanguageFlag(root *cobra.Command) {
	root.PersistentFlags().Func(LanguageFlag, "help.flag.lang", func(name string) error {
		_, err := words.ParseLanguage(name)
		return err
	})
	var codes []string
	for _, l := range words.Languages() {
		codes = append(codes, string(l))
	}
	_ = root.RegisterFlagCompletionFunc(LanguageFlag, cobra.FixedCompletions(codes, cobra.ShellCompDirectiveNoFileComp))
}
