package js_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/js/jstest"
)

func TestUnknownLocalesFallBack(t *testing.T) {
	jstest.Prints(t, `for (const locales of ["de", "en-GB", ["fr", "zh-TW"]]) log(new Intl.NumberFormat(locales).resolvedOptions().locale);
		log(new Intl.DateTimeFormat("zh-u-ca-chinese").resolvedOptions().calendar)`, "en-US|en|zh|gregory")
}
