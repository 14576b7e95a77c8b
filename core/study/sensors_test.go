package study

import (
	"fmt"
	"strings"
	"testing"
)

func TestFindSensors(t *testing.T) {
	for _, c := range []struct{ channels, sets, want string }{
		{"wrist_x,wrist_y,hip.X,hip.Z", "", "[{wrist [0 1]} {hip [2 3]}]"},
		{"ax,ay,gyroX (deg/s),gyroY (deg/s)", "", "[{a [0 1]} {gyro [2 3]}]"},
		{"x_knee,y_knee,elbow,velocity,x,y", "", "[{knee [0 1]} {elbow [2]} {velocity [3]} {x [4]} {y [5]}]"},
		{"ch1,ch2,ch10,ch11", "left=ch1+CH2", "[{left [0 1]} {ch10 [2]} {ch11 [3]}]"},
		{"arm_acc_x,arm_acc_y,arm_gyro_x,leg_x,leg_y", "arm", "[{arm [0 1 2]} {leg [3 4]}]"},
	} {
		found, err := findSensors(strings.Split(c.channels, ","), strings.Fields(c.sets))
		if got := fmt.Sprint(found); err != nil || got != c.want {
			t.Errorf("%s: got %s, %v", c.channels, got, err)
		}
	}
	if _, err := findSensors([]string{"a"}, []string{"set=b"}); err == nil {
		t.Error("an unknown sensor was accepted")
	}
}
