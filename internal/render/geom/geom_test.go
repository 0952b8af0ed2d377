package geom

import "testing"

func TestRectanglesThatOnlyTouchIntersect(t *testing.T) {
	r := Rect{0, 0, 10, 10}
	if shared, ok := r.Intersect(Rect{10, 5, 10, 10}); !ok || shared != (Rect{10, 5, 0, 5}) {
		t.Errorf("at an edge: %v, %v", shared, ok)
	}
	if shared, ok := r.Intersect(Rect{11, 5, 10, 10}); ok {
		t.Errorf("apart: %v", shared)
	}
}

func TestMatrices(t *testing.T) {
	quarterTurn := Matrix{B: 1, C: -1}
	m := Translation(Point{100, 0}).Mul(quarterTurn)
	if got := m.Bounds(Rect{0, 0, 20, 10}); got != (Rect{90, 0, 10, 20}) {
		t.Errorf("turned and then moved: %v", got)
	}
	if back, ok := m.Invert(); !ok || back.Mul(m) != Identity() {
		t.Errorf("the inverse is %v, %v", back, ok)
	}
	if _, ok := (Matrix{A: 1}).Invert(); ok {
		t.Error("a flattening has an inverse")
	}
}
