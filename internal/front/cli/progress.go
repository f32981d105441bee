package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// patience is how long work goes on before a terminal shows its progress.
const patience = time.Second

// progress is a bar for work of a known size. It draws only when it is called.
type progress struct {
	bar   *progressbar.ProgressBar // nil without a terminal
	start time.Time
	drawn bool
}

func newProgress(log *log, total int) *progress {
	p := &progress{start: time.Now()}
	if log.terminal != nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(log.terminal),
			progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish(),
			// Its own clock would start at the first drawing, a second late.
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	return p
}

func (p *progress) show(done int, label string) {
	elapsed := time.Since(p.start)
	if p.bar == nil || elapsed < patience || done == 0 {
		return
	}
	p.drawn = true
	// A bar that cannot be drawn is no reason to stop the work.
	_ = p.bar.Set(done)
	left := elapsed / time.Duration(done) * time.Duration(p.bar.GetMax()-done)
	p.bar.Describe(fmt.Sprintf("%s, %s left", label, left.Round(time.Second)))
}

// erase takes the bar off the screen until the next show.
func (p *progress) erase() {
	if p.drawn {
		p.drawn = false
		_ = p.bar.Clear()
	}
}

// busy counts the seconds of work of unknown size, until done is called. What is
// logged meanwhile appears then.
func (l *log) busy(label string) (done func()) {
	if l.terminal == nil {
		return func() {}
	}
	l.hold()
	finished := make(chan struct{})
	var counter sync.WaitGroup
	counter.Go(func() { countSeconds(l.terminal, label, finished) })
	return func() {
		close(finished)
		counter.Wait()
		l.release()
	}
}

func countSeconds(terminal io.Writer, label string, finished <-chan struct{}) {
	start, ticker := time.Now(), time.NewTicker(patience)
	defer ticker.Stop()
	for line := ""; ; {
		select {
		case <-ticker.C:
			line = fmt.Sprintf("%s... %s", label, time.Since(start).Round(time.Second))
			fmt.Fprint(terminal, "\r", line)
		case <-finished:
			if line != "" {
				fmt.Fprint(terminal, "\r", strings.Repeat(" ", len(line)), "\r")
			}
			return
		}
	}
}
