package history

import "strings"

const english = "en"

// languageTags has the games' words for languages, in their own spellings, and those of translators' mods.
var languageTags = map[string]string{
	"english": english, "french": "fr", "german": "de", "spanish": "es", "polish": "pl",
	"italian": "it", "swedish": "sv", "czech": "cs", "hungarian": "hu", "dutch": "nl",
	"portuguese": "pt", "braz_por": "pt-BR", "russian": "ru", "finnish": "fi",
	"portugese":    "pt", //nolint:misspell // as the games spell it
	"simp_chinese": "zh-Hans", "chinese": "zh-Hans", "trad_chinese": "zh-Hant",
	"japanese": "ja", "korean": "ko", "turkish": "tr", "ukrainian": "uk",
}

// languageTag gives the tag for a word such as german or GERMAN, or "".
func languageTag(word string) string { return languageTags[strings.ToLower(strings.TrimSpace(word))] }
