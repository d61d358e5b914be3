#include "isolate.h"

#include "support.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// Not 0, with which the engine may exit in the middle of a job.
enum { EXIT_JOB_DONE = 42 };

void *allocate_shared(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        fail("out of memory");
    return memory;
}

int fork_dependant(void) {
    fflush(NULL); // or both processes would write what is buffered
    pid_t child = fork();
    if (child < 0)
        fail("cannot start a process");
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

// The engine's handlers would shut the server down from inside the copy.
static void restore_default_signals(void) {
    for (int number = SIGHUP; number <= SIGSYS; number++)
        signal(number, SIG_DFL);
}

void run_isolated(IsolatedJob job, const void *input, void *result, size_t result_bytes) {
    void *shared_result = allocate_shared(result_bytes);
    pid_t child = fork_dependant();
    if (child == 0) {
        restore_default_signals();
        srand(1);
        job(input, shared_result);
        fflush(NULL);
        _exit(EXIT_JOB_DONE);
    }
    int status = 0;
    if (waitpid(child, &status, 0) < 0)
        fail("cannot wait for a trip's process");
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
        fail("the agent closed its input");
    if (!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_JOB_DONE)
        fail("a trip's process failed");
    memcpy(result, shared_result, result_bytes);
    munmap(shared_result, result_bytes);
}
