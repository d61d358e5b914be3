#include "agent.h"

#include "game.h"
#include "isolate.h"

#include <math.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END };

static pid_t process;
static FILE *to_agent;
static FILE *from_agent;

void agent_start(const char *shell_command) {
    int input[2];
    int output[2];
    if (pipe(input) != 0 || pipe(output) != 0)
        fail("cannot make pipes for the agent");
    process = fork_dependant();
    if (process == 0) {
        dup2(input[READ_END], STDIN_FILENO);
        dup2(output[WRITE_END], STDOUT_FILENO);
        for (int end = READ_END; end <= WRITE_END; end++) {
            close(input[end]);
            close(output[end]);
        }
        execl("/bin/sh", "sh", "-c", shell_command, (char *)NULL);
        fail("cannot run /bin/sh");
    }
    close(input[READ_END]);
    close(output[WRITE_END]);
    to_agent = fdopen(input[WRITE_END], "w");
    from_agent = fdopen(output[READ_END], "r");
    if (!to_agent || !from_agent)
        fail("cannot open the agent's pipes");

    char gravity[64];
    engine_get_variable("g_gravity", gravity, sizeof gravity);
    fprintf(to_agent, "map %s %d %s\n", game.map, game.frame_ms, gravity);
}

bool agent_is_playing(void) {
    return to_agent != NULL;
}

void agent_begin_trip(const Trip *trip) {
    Vec3 goal = trip->item.position;
    fprintf(to_agent, "trip %d %.3f %.3f %.3f %.3f %.3f %.3f\n", trip->id, trip->start.x, trip->start.y,
            trip->start.z, goal.x, goal.y, goal.z);
}

static bool is_mover(const Entity *entity) {
    return entity->in_use && entity->type == ENTITY_TYPE_MOVER;
}

static int ground_model(void) {
    switch (game.player->ground_entity) {
    case ENTITY_NONE:
        return -1;
    case ENTITY_WORLD:
        return 0;
    default:
        return game_entity(game.player->ground_entity)->model;
    }
}

static void send_vector(Vec3 vector) {
    fprintf(to_agent, " %.9g %.9g %.9g", vector.x, vector.y, vector.z);
}

static void send_movers(void) {
    int count = 0;
    for (int number = 0; number < game.entity_count; number++)
        count += is_mover(game_entity(number));
    fprintf(to_agent, " %d", count);
    for (int number = 0; number < game.entity_count; number++) {
        const Entity *entity = game_entity(number);
        if (is_mover(entity)) {
            fprintf(to_agent, " %d", entity->model);
            send_vector(entity->position);
        }
    }
}

static void send_state(int elapsed_ms) {
    const Player *player = game.player;
    fprintf(to_agent, "state %d", elapsed_ms);
    send_vector(player->position);
    send_vector(player->velocity);
    fprintf(to_agent, " %.9g %.9g %d %d %d %d %d", player->pitch, player->yaw, ground_model(), player->flags,
            player->timer_ms, game_player_entity()->water_level, player->health);
    send_movers();
    fputc('\n', to_agent);
    fflush(to_agent);
}

static bool is_move(int amount) {
    return amount >= -127 && amount <= 127;
}

bool agent_drive(int elapsed_ms) {
    send_state(elapsed_ms);
    char line[256];
    if (!fgets(line, sizeof line, from_agent))
        fail("the agent closed its output");
    if (strncmp(line, "stop", strlen("stop")) == 0)
        return false;

    int forward, right, up, buttons;
    float pitch, yaw;
    int fields = sscanf(line, "%d %d %d %f %f %d", &forward, &right, &up, &pitch, &yaw, &buttons);
    if (fields != 6 || !is_move(forward) || !is_move(right) || !is_move(up) || !isfinite(pitch) ||
        !isfinite(yaw))
        fail("the agent sent a bad line: %.*s", (int)strcspn(line, "\n"), line);
    game_set_input(forward, right, up, pitch, yaw, buttons);
    return true;
}

void agent_end_trip(const char *outcome, int elapsed_ms) {
    fprintf(to_agent, "end %s %d\n", outcome, elapsed_ms);
}

void agent_stop(void) {
    fclose(to_agent);
    to_agent = NULL;
    waitpid(process, NULL, 0);
    fclose(from_agent);
}
