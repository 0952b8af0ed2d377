package display

import "weak"

// Packer readies a series of lists for gob, which would otherwise send an image
// again with each list that shows it. The zero value is ready to use.
type Packer struct {
	// The keys are weak so that having been sent keeps nothing alive.
	images map[weak.Pointer[Image]]int
	series map[weak.Pointer[Cache]]int
}

// Pack returns a copy of l in which each image that was packed before is only a number.
// One [Unpacker] must be given all the results, in order.
func (p *Packer) Pack(l *List) *List {
	if p.images == nil {
		p.images, p.series = map[weak.Pointer[Image]]int{}, map[weak.Pointer[Cache]]int{}
	}
	return &List{Size: l.Size, Drawing: p.drawing(l.Drawing), Boxes: l.Boxes}
}

func (p *Packer) drawing(d Drawing) Drawing {
	packed := Drawing{Items: d.Items}
	for _, img := range d.Images {
		packed.Images = append(packed.Images, p.image(img))
	}
	return packed
}

func (p *Packer) image(img *Image) *Image {
	if img == nil {
		return nil
	}
	ref, sent := number(p.images, img)
	if sent {
		return &Image{Ref: ref}
	}
	series, _ := number(p.series, img.series())
	return &Image{
		Ref: ref, Series: series, Width: img.Width, Height: img.Height, File: img.File, Pix: img.Pix,
		Under: p.image(img.Under), Drawing: p.drawing(img.Drawing),
	}
}

// number returns the number of a value, counting from one, and whether it already had one.
func number[T any](numbers map[weak.Pointer[T]]int, value *T) (int, bool) {
	key := weak.Make(value)
	n, known := numbers[key]
	if !known {
		n = len(numbers) + 1
		numbers[key] = n
	}
	return n, known
}

// Unpacker undoes what a [Packer] did. It keeps every image that it has been
// given, for as long as it lives. The zero value is ready to use.
type Unpacker struct {
	images map[int]*Image
	series map[int]*Cache
}

// Unpack puts the images back into a list that has just been decoded.
func (u *Unpacker) Unpack(l *List) {
	if u.images == nil {
		u.images, u.series = map[int]*Image{}, map[int]*Cache{}
	}
	u.drawing(&l.Drawing)
}

func (u *Unpacker) drawing(d *Drawing) {
	for i, img := range d.Images {
		d.Images[i] = u.image(img)
	}
}

func (u *Unpacker) image(img *Image) *Image {
	if img == nil || img.Ref == 0 {
		return img
	}
	if known := u.images[img.Ref]; known != nil {
		return known
	}
	if u.series[img.Series] == nil {
		u.series[img.Series] = &Cache{}
	}
	u.images[img.Ref] = img.Join(u.series[img.Series])
	img.Under, img.Ref, img.Series = u.image(img.Under), 0, 0
	u.drawing(&img.Drawing)
	return img
}
