// The program's commands. Each returns its exit code, or throws InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace isovp {

struct SweepOptions {
    std::vector<std::string> varied;
    std::optional<std::string> out;
    std::optional<unsigned> jobs;
    std::optional<double> timeout_s;
    std::vector<std::string> limits;
    std::optional<std::string> minimise;
    std::optional<std::string> area;
    bool slurm = false;
    std::vector<std::string> sbatch;
    std::optional<unsigned> points_per_task;
    std::string task_file;
};

struct LeakOptions {
    std::optional<unsigned> tvla;
    std::optional<std::string> plot;
    std::optional<std::string> from;
    unsigned cycles = 20000;
    bool fixed_only = false;
};

struct Options {
    std::string scenario;
    std::vector<std::string> overrides;
    std::optional<std::string> json;
    std::optional<std::string> vcd;
    std::optional<std::string> html;
    std::optional<std::string> power;
    std::optional<std::string> commit_log;
    std::optional<std::string> hex_folder;
    std::vector<std::string> reports;
    std::optional<std::string> profile;
    std::optional<std::string> instruction_trace;
    std::optional<std::string> bus_trace;
    std::optional<unsigned> gdb;
    std::optional<std::string> elf;
    std::string folder;
    std::string partition = "controller";
    std::vector<std::string> routine_files;
    std::optional<std::string> vectors;
    unsigned vector_count = 256;
    std::optional<std::int64_t> vector_seed;
    std::optional<std::string> operands;
    std::string known_answers;
    std::optional<unsigned> limit;
    bool quiet = false;
    bool full = false;
    SweepOptions sweep;
    LeakOptions leak;
};

int run_command(const Options& options);
int list_command(const Options& options);
int show_command(const Options& options);
int rom_command(const Options& options);
int compare_command(const Options& options);
int measure_command(const Options& options);
int validate_command(const Options& options);
int kat_command(const Options& options);
int leak_command(const Options& options);
int sdk_command(const Options& options);
int compile_command(const Options& options);
int sweep_command(const Options& options);
int sweep_task_command(const Options& options);

}  // namespace isovp
