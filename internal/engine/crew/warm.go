package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// warm has the Go runtime allocate now what it otherwise would when members first
// sleep and wake: spare threads, and on each processor some records of waiting
// goroutines. It keeps both for reuse.
func warm(size int) {
	const waitersEach = 32
	var waiting, done sync.WaitGroup
	var busy atomic.Int32
	release := make(chan struct{})
	waiting.Add(waitersEach * size)
	for i := range waitersEach * size {
		done.Go(func() {
			if i <= size {
				runtime.LockOSThread()
				defer runtime.UnlockOSThread()
			}
			waiting.Done()
			<-release
			// Taking a while leaves some of the others to other processors.
			for range spins / waitersEach {
				busy.Add(1)
			}
		})
	}
	waiting.Wait()
	close(release)
	done.Wait()
}
