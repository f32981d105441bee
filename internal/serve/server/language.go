package server

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/cadastre-sim/cadastre/defs"
	"github.com/cadastre-sim/cadastre/internal/front/private"
	"github.com/cadastre-sim/cadastre/sim"
)

const languageName = "language"

var languageTag = regexp.MustCompile(`^[\pL\pN_-]{1,64}$`)

func languageParam() *huma.Param {
	return &huma.Param{
		Name: languageName, In: "query", Schema: &huma.Schema{Type: huma.TypeString},
		Description: `Give text in this language, such as "de" or "pt-BR". What no mod translates is in English.`,
	}
}

type languageKey struct{}

// languageOf returns "" for the server's own.
func languageOf(ctx context.Context) string {
	language, _ := ctx.Value(languageKey{}).(string)
	return language
}

// takeLanguage moves the parameter from the query to the context, so that no route has to declare it.
func takeLanguage(ctx huma.Context, next func(huma.Context)) {
	r, w := humago.Unwrap(ctx)
	if r.URL.RawQuery == "" {
		next(ctx)
		return
	}
	query := r.URL.Query()
	switch language := query.Get(languageName); {
	case language == "":
		next(ctx)
	case !languageTag.MatchString(language):
		invalidf(`query.language: expected a language such as "de" or "pt-BR", not %.70q`, language).write(w)
	default:
		query.Del(languageName)
		r.URL.RawQuery = query.Encode()
		next(huma.WithValue(ctx, languageKey{}, language))
	}
}

// translated runs look, which must not change w, with w's text in the request's language.
func translated(ctx context.Context, w *sim.World, look func() error) error {
	language := languageOf(ctx)
	if language == "" {
		return look()
	}
	set, _ := w.Set().In(language)
	return private.Of(w).ReadIn(set, look)
}

func languagesOf(set *defs.Set) []string {
	languages := slices.AppendSeq([]string{"en"}, maps.Keys(set.Locales))
	languages = slices.AppendSeq(languages, maps.Keys(set.Descriptions))
	slices.Sort(languages)
	return slices.DeleteFunc(slices.Compact(languages), func(language string) bool { return language == "" })
}
