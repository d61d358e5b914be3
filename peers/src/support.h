// Small helpers: checking and timing.
#pragma once

#include <algorithm>
#include <ctime>
#include <stdexcept>
#include <vector>

inline void require(bool condition, const char *otherwise) {
    if (!condition)
        throw std::runtime_error(otherwise);
}

// The thread's CPU time, which other work on the machine disturbs less than the wall clock.
inline double cpu_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return double(now.tv_sec) + double(now.tv_nsec) * 1e-9;
}

template <class Work>
double seconds_to(const Work &work) {
    double start = cpu_seconds();
    work();
    return cpu_seconds() - start;
}

inline double median(std::vector<double> samples) {
    std::sort(samples.begin(), samples.end());
    return (samples.at((samples.size() - 1) / 2) + samples.at(samples.size() / 2)) / 2;
}
