//go:build !site

package tables

func need(string) {}
