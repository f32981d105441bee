package systems

// Interject runs a command for the running Go rule. That rule is the cause again
// afterwards, whatever scripts the command ran.
func Interject(e *Engine, command func()) {
	rule := e.cause
	command()
	e.cause = rule
	CheckFuel(e, rule)
}
