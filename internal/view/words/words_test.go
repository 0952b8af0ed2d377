package words

import (
	"testing"
	"time"
)

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Duration(0), "0 ms"},
		{Duration(2 * time.Microsecond), "0.002 ms"},
		{Duration(50 * time.Microsecond), "0.05 ms"},
		{Duration(10 * time.Millisecond), "10 ms"},
		{Duration(time.Second / 60), "16.7 ms"},
		{Duration(3 * time.Second), "3,000 ms"},
		{Number(1_000_005), "1,000,005"},
		{Shorten("加载中", 3), "加载中"},
		{Shorten("正在加载", 3), "正在…"},
		{Quote(" a\n b "), `"a b"`},
		{Printable("\x1b[2J\r\u009b\u202e\t中\xff"), `\x1b[2J\r\u009b\u202e 中` + "\ufffd"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
