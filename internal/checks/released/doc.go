// Package released tests that each release's API is still there, and that what it
// stored still opens. Its testdata has a folder of files for each release, written by
// that commit. Never regenerate them.
//
// To list the API of a new release, from a checkout of it:
//
//	go test -run TestAPIOfEachRelease -args -checkout CHECKOUT -list testdata/RELEASE/api.txt
package released
