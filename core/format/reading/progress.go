package reading

import (
	"io"

	"seqlens/core/monitor"
)

// progress is how far a reading has come. It never goes back, although a stage may start
// again for each sensor.
type progress struct {
	whole, stage monitor.Progress
	done         float64
	// unreported counts the work since [Job.Worked] last beat.
	unreported int
}

// ReportTo says who is told of the job's progress.
func (j *Job) ReportTo(whole monitor.Progress) { j.progress.whole = whole }

// Stage starts the part of the job that takes up from..to of it.
func (j *Job) Stage(from, to float64) {
	p := &j.progress
	if p.whole == nil {
		return
	}
	p.stage = func(done float64) {
		p.done = max(p.done, from+min(done, 1)*(to-from))
		p.whole(p.done)
	}
	p.stage(0)
}

// Report says that done steps out of all in the current stage are finished.
func (j *Job) Report(done, all int) {
	if j.progress.stage != nil {
		j.progress.stage(float64(done) / float64(max(all, 1)))
	}
}

// Beat says that the job is still running, where nothing shows how far it has come.
func (j *Job) Beat() { j.Report(0, 1) }

const workBetweenBeats = 1 << 20

// Worked counts values or bytes that a loop has got through, and beats after every million or so.
func (j *Job) Worked(amount int) {
	j.progress.unreported += amount
	if j.progress.unreported >= workBetweenBeats {
		j.progress.unreported = 0
		j.Beat()
	}
}

// Reporting returns a stream that counts what is read from it as [Job.Worked].
func (j *Job) Reporting(stream io.Reader) io.Reader { return reportingReader{stream, j} }

type reportingReader struct {
	stream io.Reader
	job    *Job
}

func (r reportingReader) Read(buffer []byte) (int, error) {
	n, err := r.stream.Read(buffer[:min(len(buffer), workBetweenBeats)])
	r.job.Worked(n)
	return n, err
}
