package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/cadastre-sim/cadastre/internal/serve/timeline"
	"github.com/cadastre-sim/cadastre/sim"
)

const (
	problemType = "application/problem+json"
	codeHalted  = "halted"
	// maxFaults is the most faults of one request that a problem lists.
	maxFaults = 10
)

// problem is the body of every error, after RFC 9457.
type problem struct {
	Title  string           `json:"title"`
	Status int              `json:"status"`
	Detail string           `json:"detail"`
	Code   string           `json:"code,omitempty" doc:"Why a command was refused, or \"halted\"."`
	Hint   string           `json:"hint,omitempty" doc:"What the mod tells a player whose command fails its condition."`
	Text   string           `json:"text,omitempty" doc:"Why a command was refused, as a sentence for a player."`
	Parts  sim.RefusalParts `json:"parts,omitzero" doc:"The names and numbers in text."`
	Line   int              `json:"line,omitempty" doc:"Of an expression's first fault, from 1."`
	Column int              `json:"column,omitempty" doc:"Of an expression's first fault, in characters from 1."`
}

func (p *problem) Error() string             { return p.Detail }
func (p *problem) GetStatus() int            { return p.Status }
func (p *problem) ContentType(string) string { return problemType }

func problemf(status int, format string, args ...any) *problem {
	return &problem{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

func invalidf(format string, args ...any) *problem {
	return problemf(http.StatusUnprocessableEntity, format, args...)
}

// invalid blames a parameter or the body, and notFound an ID in the path.
func invalid(err error) error  { return invalidf("%v", err) }
func notFound(err error) error { return problemf(http.StatusNotFound, "%v", err) }

func (p *problem) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // A failed write means that the client has gone.
}

func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[*sim.Refusal](err); ok {
		p := invalidf("%s", refusal.Message)
		p.Code, p.Hint, p.Text, p.Parts = string(refusal.Code), refusal.Hint, refusal.Text, refusal.Parts
		return p
	}
	switch {
	case errors.Is(err, timeline.ErrOutOfRange):
		return invalidf("%v", err)
	case errors.Is(err, timeline.ErrClosed), errors.Is(err, context.Canceled):
		return errStopping
	}
	return problemf(http.StatusInternalServerError, "%v", err)
}

// huma is configured through its globals, which only this package uses.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		// huma blames the server for a body that is cut short or badly chunked.
		if message == "cannot read request body" {
			return problemf(http.StatusBadRequest, "the body is cut short or badly framed: %v", errors.Join(errs...))
		}
		var faults []string
		for _, err := range errs[:min(len(errs), maxFaults)] {
			if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
				faults = append(faults, detail.Location+": "+detail.Message)
			} else if err != nil {
				faults = append(faults, err.Error())
			}
		}
		if len(faults) > 0 {
			message = strings.Join(faults, "; ")
		}
		return problemf(status, "%s", message)
	}
}

// replyWriter turns the plain-text errors of net/http into problems. It also starts
// the time that a client has to read a reply, which cannot run from the request,
// as an advance takes as long as it takes.
type replyWriter struct {
	http.ResponseWriter
	request  *http.Request
	replaced bool
}

func (w *replyWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *replyWriter) WriteHeader(status int) {
	// This fails only if the next write will.
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(replyTimeout))
	if w.replaced = status >= http.StatusBadRequest && w.Header().Get("Content-Type") != problemType; !w.replaced {
		w.ResponseWriter.WriteHeader(status)
		return
	}
	unrouted(status, w.request, w.Header()).write(w.ResponseWriter)
}

// unrouted words the refusal of a ServeMux, which gave status and header.
func unrouted(status int, r *http.Request, header http.Header) *problem {
	hint := "/openapi.json lists the routes"
	if allowed := header.Get("Allow"); allowed != "" {
		hint = "it takes " + allowed
	}
	return problemf(status, "cannot %s %s; %s", r.Method, r.URL.Path, hint)
}

func (w *replyWriter) Write(data []byte) (int, error) {
	if w.replaced {
		return len(data), nil
	}
	return w.ResponseWriter.Write(data)
}
