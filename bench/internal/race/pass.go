package race

// Pass is a contender that needs no preparing, and whose answer is one number. It
// first runs once untimed, so that it starts with its own data in the caches.
func Pass(name string, pass func() int) Contender {
	return Contender{Name: name, Prepare: func() (Trial, error) {
		var result int
		return Trial{
			Warm:   func() { pass() },
			Run:    func() error { result = pass(); return nil },
			Answer: func() Answer { return Answer{PartOf("result", []int{result})} },
		}, nil
	}}
}

// Each returns the times of one of count operations.
func (t Times) Each(count int) Times {
	each := Times{Name: t.Name}
	for _, seconds := range t.Seconds {
		each.Seconds = append(each.Seconds, seconds/float64(count))
	}
	return each
}

// Unchecked returns c without its answer, for a race in which the work differs.
func (c Contender) Unchecked() Contender {
	return Contender{Name: c.Name, Prepare: func() (Trial, error) {
		trial, err := c.Prepare()
		trial.Answer = func() Answer { return nil }
		return trial, err
	}}
}

// Named returns c under another name.
func (c Contender) Named(name string) Contender { return Contender{name, c.Prepare} }
