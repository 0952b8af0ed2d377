// Package conformance has no code of its own. Its tests hold the whole product to
// the recordings of real engines in testdata/cases, and to the rules of the loop.
package conformance
