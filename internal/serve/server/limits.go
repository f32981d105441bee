package server

import "time"

// docs/api.md states each of these. The limits of single fields are in their tags.
const (
	maxBodyBytes   = 64 << 10
	maxHeaderBytes = 32 << 10
	maxStreams     = 256 // for each token
	maxNameBytes   = 100
	minTokenLength = 16

	// An expression has maxSteps in all. A step may compute the whole expression, so
	// one that is longer than plainExpression has fewer in proportion.
	maxSteps        = 2_000_000
	plainExpression = 128

	// The history of stocks is halved when it is over either of these.
	maxSamples = 600
	maxStocks  = 2 << 20

	headerTimeout  = 10 * time.Second
	requestTimeout = 30 * time.Second
	replyTimeout   = time.Minute
	idleTimeout    = 2 * time.Minute
	stopTimeout    = 2 * time.Second
)
