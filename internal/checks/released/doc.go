// Package released tests that what each release stored still opens. Its testdata has
// a folder of files for each release, written by that commit. Never regenerate them.
package released
