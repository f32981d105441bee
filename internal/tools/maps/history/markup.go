package history

import (
	"regexp"
	"strings"
	"unicode"
)

// Limits on one name, which keep references that multiply from taking time and memory.
const (
	maxReferenceDepth = 4
	maxReferences     = 32
	maxText           = 1024 // bytes
)

var (
	reference = regexp.MustCompile(`\$([\pL_][\pL\d_.'-]*)(?:\|[^$\s]*)?\$`)
	// decoration is a colour code or an icon: §Y, §!, £gold£, @gold!.
	decoration = regexp.MustCompile(`§[\w!]|£\w+(?:\|\w+)?£|@\w+!`)
	// style is the newer games' #bold and #!, which is markup only where a #! closes it.
	style   = regexp.MustCompile(`#!|#[A-Za-z][\w;:,.]* `)
	escapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, " ", `\t`, " ")
)

// display turns a text into a name, and tells whether all of it could be. A reference that
// leads nowhere stays as it is written, but a name that is nothing else, or is too long, is "".
func (d dictionary) display(text string) (name string, whole bool) {
	e := expansion{texts: d, budget: maxReferences, whole: true}
	text = e.expand(text, maxReferenceDepth)
	if len(text) > maxText || !e.whole && strings.TrimSpace(reference.ReplaceAllString(text, "")) == "" {
		return "", false
	}
	if strings.Contains(text, "#!") {
		text = style.ReplaceAllString(text, "")
	}
	if strings.ContainsAny(text, "§£@") {
		text = decoration.ReplaceAllString(text, "")
	}
	return printable(escapes.Replace(text)), e.whole
}

type expansion struct {
	texts  dictionary
	budget int // references that may still be followed
	whole  bool
}

func (e *expansion) expand(text string, depth int) string {
	if !strings.Contains(text, "$") {
		return text
	}
	return reference.ReplaceAllStringFunc(text, func(written string) string {
		key, _, _ := strings.Cut(strings.Trim(written, "$"), "|")
		found, ok := e.texts[key]
		if !ok || depth == 0 || e.budget == 0 {
			e.whole = false
			return written
		}
		e.budget--
		return e.expand(found.text, depth-1)
	})
}

// printable copies text as valid UTF-8 on one line, with a space for each control character.
func printable(text string) string {
	return strings.Clone(strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)))
}
