package watchdog

import "testing"

func TestGrowthRunsAway(t *testing.T) {
	const hugeSize = 100_000
	for name, c := range map[string]struct {
		at   func(n int) sample
		want int // the sample that stops it, or 0
	}{
		"each task gets slower":       {func(n int) sample { return sample{100 * n, 1000 / n} }, growthSamples},
		"huge, at a steady pace":      {func(n int) sample { return sample{hugeSize * n, 1000} }, growthSamples},
		"after a quiet start":         {func(n int) sample { return sample{hugeSize * max(n-6, 1), 1000} }, growthSamples + 7},
		"in waves":                    {func(n int) sample { return sample{hugeSize << (n / 3), 1000} }, growthSamples + 1},
		"built, and then left":        {func(n int) sample { return sample{hugeSize * min(n, growthSamples-1), 1000} }, 0},
		"a log beside slow work":      {func(n int) sample { return sample{100 * n, 1000} }, 0},
		"nodes that come and go":      {func(n int) sample { return sample{hugeSize * (1 + n%7), 1000 / n} }, 0},
		"a large page that gains few": {func(n int) sample { return sample{hugeSize + n, 1000} }, 0},
	} {
		g := NewGrowth(Measure{Huge: hugeSize})
		got := 0
		for n := 1; n < 50 && got == 0; n++ {
			if g.runsAway(c.at(n), 1) {
				got = n
			}
		}
		if got != c.want {
			t.Errorf("%s: stopped at sample %d, want %d", name, got, c.want)
		}
	}
}
