/* measure REPORT PROGRAM [ARGUMENT...]
 *
 * Runs the program and writes its wall seconds, peak resident KiB, page faults and CPU seconds to REPORT.
 * Python cannot do this itself: Linux starts a child's peak at the size of the process that
 * spawned it, and the interpreter is larger than a small executable. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: measure REPORT PROGRAM [ARGUMENT...]\n", stderr);
        return 2;
    }
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        execv(argv[2], argv + 2);
        perror(argv[2]);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
        perror("measure");
        return 1;
    }
    double seconds = now() - start;

    long faults = usage.ru_minflt + usage.ru_majflt;
    double cpu = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    FILE *report = fopen(argv[1], "w");
    if (!report || fprintf(report, "%.9f %ld %ld %.6f\n", seconds, usage.ru_maxrss, faults, cpu) < 0 || fclose(report) != 0) {
        perror(argv[1]);
        return 1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
