// What a user sees of work that takes a while: one line on a terminal's standard error, which is drawn over
// and over and then removed. Pipes and files get nothing of it.
//
// It needs no thread and no timer: work draws the line when it says how far it is, and so does every wait
// for another process.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace isovp {

/// A piece of work, for as long as this object lives. Of several, the line shows the newest that has lasted
/// for a moment.
class Progress {
public:
    /// `doing` is a phrase such as "Running the points". Work of several steps gets a bar, and the time left.
    explicit Progress(std::string doing, std::size_t steps = 0);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// That many steps are done.
    void reach(std::size_t done);
    void advance() { reach(done_ + 1); }

    /// May say where the work stands. It is asked only when the line is drawn.
    std::function<std::string()> detail;

    /// Draws the line, if that is due.
    static void refresh();

private:
    std::string line(double now_s, std::size_t columns);

    std::string doing_;
    std::size_t steps_;
    std::size_t done_ = 0;
    std::size_t done_at_estimate_ = 0;
    double start_s_;
    double expected_end_s_ = 0;
};

/// Progress and announcements are off until this turns them on, and in every child process.
void show_progress(bool wanted);

/// A line about the work that stays on standard error, such as why there is a wait.
void announce(const std::string& line);

/// Until it is next drawn.
void remove_progress_line();

/// Before other text is written to a standard stream: removes the progress line, until a text has ended its
/// own line.
void make_way_for(int descriptor, std::string_view text);

}  // namespace isovp
