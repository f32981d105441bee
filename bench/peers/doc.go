// Package peers races Cadastre's containers and scripts against outside libraries.
// It is a module of its own, so that they stay out of users' builds:
//
//	go test -C bench/peers -bench . -benchtime 15x
//
// Each iteration is one round of all the contenders, whose answers must agree. A
// benchmark reports each one's median time, and how many times that of ours it is.
package peers
