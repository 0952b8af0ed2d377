package words

import (
	"cmp"
	"fmt"
)

// Within returns an error if an option's value is out of its range.
func Within[T cmp.Ordered](option Message, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return Say("options.out-of-range").Phrase("option", option).
		Text("value", fmt.Sprint(value)).Text("low", fmt.Sprint(low)).Text("high", fmt.Sprint(high)).Err()
}
