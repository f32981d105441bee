package manifest

import (
	"math"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/cadastre-sim/cadastre/internal/load/decode"
	"github.com/cadastre-sim/cadastre/internal/load/shape"
	"github.com/cadastre-sim/cadastre/internal/load/tree"
)

// Version reads a semantic version.
var Version = decode.Codec[string]{
	Shape: &shape.Shape{Form: shape.Text},
	Read: func(l *decode.Load, v *tree.Value) (string, bool) {
		if !l.Expect(v, `a version such as "1.2.0"`, tree.String, tree.Number) {
			return "", false
		}
		parsed, err := semver.NewVersion(strings.TrimSpace(v.Text))
		if err != nil && strings.Contains(v.Text, ",") {
			l.Errorf(v.Span, `%q is not a version; write points in place of commas, as in "1.2.0"`, v.Text)
			return "", false
		}
		if err != nil {
			l.Errorf(v.Span, `%q is not a version; write one such as "1.2.0"`, v.Text)
			return "", false
		}
		return parsed.String(), true
	},
}

// versionRange returns nil after a fault.
func versionRange(l *decode.Load, v *tree.Value) *semver.Constraints {
	if !l.Expect(v, `versions such as ">=1.0"`, tree.String, tree.Number) {
		return nil
	}
	versions, err := semver.NewConstraint(v.Text)
	switch {
	case commaVersion.MatchString(v.Text):
		// The library would read ">=1,5" as ">=1" and "5".
		l.Errorf(v.Span, `%q has a comma between digits; write a point, as in ">=1.5"`, v.Text)
	case err != nil:
		l.Errorf(v.Span, `%q is not a range of versions; write one such as ">=1.0"`, v.Text)
	default:
		versions.IncludePrerelease = true
		warnOfHyphens(l, v)
		return versions
	}
	return nil
}

var commaVersion = regexp.MustCompile(`\d,\d`)

var (
	// preRelease finds those in a range, each as its release and its label.
	preRelease  = regexp.MustCompile(`(\d[\d.xX*]*)-([\w.-]+)`)
	versionLike = regexp.MustCompile(`^v?\d[\d.xX]*$`)
)

// warnOfHyphens notices "1.2-2.0", but not a numbered pre-release such as "1.2.0-3" or "2-0".
func warnOfHyphens(l *decode.Load, v *tree.Value) {
	for _, found := range preRelease.FindAllStringSubmatch(v.Text, -1) {
		release, label := found[1], found[2]
		if versionLike.MatchString(label) && label != "0" && (strings.Count(release, ".") < 2 || strings.Contains(label, ".")) {
			l.Warnf(v.Span, `%q is read as a pre-release of %s; for a range, put spaces around the hyphen: "%[2]s - %[3]s"`, found[0], release, label)
		}
	}
}

// allows is true also of a version that is missing, which has its own error.
func (r relation) allows(version string) bool {
	v, err := semver.NewVersion(version)
	if r.versions == nil || err != nil || r.versions.Check(v) {
		return true
	}
	// The library puts 2.0.0-beta below 2 for "<2", but not for "^1.2" or "1", which go by
	// its first numbers. So the last version before its release is tried in its place.
	if v.Prerelease() == "" || v.Patch() > 0 {
		return false
	}
	release := semver.New(v.Major(), v.Minor(), 0, "", "")
	for _, found := range preRelease.FindAllStringSubmatch(r.versions.String(), -1) {
		if named, err := semver.NewVersion(found[1]); err == nil && named.Equal(release) {
			return false // the range tells these pre-releases apart
		}
	}
	switch {
	case v.Minor() > 0:
		return r.versions.Check(semver.New(v.Major(), v.Minor()-1, math.MaxUint64, "", ""))
	case v.Major() > 0:
		return r.versions.Check(semver.New(v.Major()-1, math.MaxUint64, math.MaxUint64, "", ""))
	}
	return r.versions.Check(release) // nothing is below 0.0.0
}
