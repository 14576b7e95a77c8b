package dataset

import (
	"slices"
	"testing"
)

func TestIndexOrdersNaturally(t *testing.T) {
	want := []string{"1", "02", "2", "10", "a", "a2", "a2b", "a10", "b", "b-1", "b1", "é"}
	given := append([]string{""}, want...)
	slices.Reverse(given)
	distinct, places := Index(append(given, "a"))
	if !slices.Equal(distinct, want) || places[0] != 11 || places[12] != -1 || places[13] != 4 {
		t.Errorf("got %v and %v", distinct, places)
	}
}
