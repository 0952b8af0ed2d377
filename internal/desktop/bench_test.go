package desktop

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
)

// timeFrames times Update, Draw and the painting of pixels at 1280x720, after each call of act.
// It reports the slowest frames too, since those are the ones that are felt.
func (f *fixture) timeFrames(b *testing.B, act func()) {
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		act()
		f.Update(nil, frame)
		f.Draw(&f.screen, f.screen.Begin(1280, 720, 1))
		f.screen.End()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)*99/100])/1e6, "p99-ms")
}

// BenchmarkGallery takes a step in each frame, which changes more of the window than playing does.
func BenchmarkGallery(b *testing.B) {
	for _, e := range gallery.All() {
		b.Run(e.Name(), func(b *testing.B) {
			f := openLesson(b, e.Name())
			f.until(func() bool { return f.player.Finished() || f.player.Time() > 500*time.Millisecond })
			f.pixels(1)
			f.player.Stop()
			f.timeFrames(b, func() {
				if f.player.Finished() {
					f.player.Seek(0)
				}
				f.player.StepForward()
			})
		})
	}
}

// BenchmarkPlay plays the animation in real time, with the simulation running beside it.
func BenchmarkPlay(b *testing.B) {
	f := openLesson(b, "animation")
	f.until(func() bool { return f.player.Time() > time.Second })
	f.timeFrames(b, func() {})
}

// BenchmarkJump jumps at random in a history that is full, and redraws the window.
func BenchmarkJump(b *testing.B) {
	f := start(b, program.Config{File: write(b, "busy.html", `<p id="p"></p><script>
		let n = 0;
		function work() { for (let i = 0; i < 100; i++) n += +String(i) }
		(function frame() {
			p.textContent = n;
			setTimeout(work);
			Promise.resolve().then(work).then(() => n % 7 || console.log(n));
			requestAnimationFrame(frame);
		})();
	</script>`)}, b.TempDir())
	h := f.player.History()
	f.until(func() bool { return h.First() > 0 })
	f.player.Stop()
	random, kept := rand.New(rand.NewPCG(1, 2)), h.Len()-int(h.First())
	f.timeFrames(b, func() { f.player.Seek(h.First() + history.Cursor(random.IntN(kept))) })
	b.ReportMetric(float64(kept), "events")
}

// BenchmarkTenMinutes plays ten minutes of animation as fast as it can, and reports the most memory
// that the window's own process took from the system.
func BenchmarkTenMinutes(b *testing.B) {
	for b.Loop() {
		f := openLesson(b, "animation")
		f.until(func() bool { return f.player.Time() > time.Second })
		for f.player.Time() < 10*time.Minute && !f.player.Finished() {
			f.Update(nil, 6*frame)
			f.Draw(&f.screen, f.screen.Begin(1280, 720, 1))
			f.screen.End()
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys)/(1<<20), "MB")
		b.ReportMetric(f.player.History().Time(0).Seconds(), "s-dropped")
	}
}
