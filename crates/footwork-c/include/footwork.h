// footwork: navigation and movement for 3D action games. For C99 and C++11 or later. MIT OR Apache-2.0.
// cbindgen generates this file. Do not edit it.
//
// Results. A function that can fail gives a fwResult, and fwGetMessage says why it was not FW_OK. A null
// pointer, a NaN, or an enum or bool that is out of range is refused. A pointer may be NULL only where that
// is said, and any other must be valid. Strings are UTF-8.
//
// Memory. A handle that comes through a `**out` is yours: give it to its Destroy function once. It is NULL
// unless the result is FW_OK. Destroy handles in any order, as each keeps alive what it needs. No pointer
// that you pass is kept after the call.
//
// Threads. Any handle can be used on any thread. Calls that take it as `const` may run at the same time; a
// call that takes it otherwise must have it to itself. A callback must return, with no exception or longjmp,
// and must not use a handle that the call in progress may change, nor change one that it reads.
//
// Growth. A struct that begins with `size` gains members at its end in later releases. Start each from its
// fwDefault function, even one that footwork only fills in. A later library reads and writes only `size`
// bytes of it. Enums gain values, so give each `switch` a default.

#ifndef FOOTWORK_H
#define FOOTWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The bit of a fwLinkKind or a fwContents, in a set of them.
#define FW_BIT(value) ((uint32_t)1 << (value))
// Every kind of link, those of later releases too.
#define FW_TRAVEL_ALL UINT32_MAX
// The fwThingId of nothing.
#define FW_NO_THING UINT64_MAX

// How a call went. For all but FW_OK, fwGetMessage says why.
enum fwResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // It was done.
    FW_OK,
    // The call was sound, and the answer is no: there is no route, say, or no more to list.
    FW_NO,
    // An argument is null or out of range, or what a file or buffer holds is wrong.
    FW_ERROR_INVALID,
    // A file could not be read or written.
    FW_ERROR_IO,
    // A struct's size is wrong: it did not start from its default, or is of a later header than the library.
    FW_ERROR_STRUCT_SIZE,
    // A bug in footwork. Destroy the objects that the call could change.
    FW_ERROR_INTERNAL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwResult fwResult;
#else
typedef uint32_t fwResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an agent is to do.
enum fwMove
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Stand.
    FW_MOVE_NONE,
    // Go to `goal` by its route.
    FW_MOVE_TO,
    // Follow `thing` wherever it goes.
    FW_MOVE_TO_THING,
    // Go to the last place where the enemy was seen and could be reached.
    FW_MOVE_TO_ENEMY,
    // Fly to the height of the enemy's eyes, plus the style's `hoverHeight`.
    FW_MOVE_TO_ENEMY_HEIGHT,
    // Go to the nearest place, not close by `thing`, from which a straight shot would hit it.
    FW_MOVE_TO_ATTACK_POSITION,
    // Go to the nearest place where none of the body shows from `point`.
    FW_MOVE_TO_COVER,
    // Go to the nearest place that is `range` or more from `thing`, and in its sight.
    FW_MOVE_OUT_OF_RANGE,
    // Keep turning to `thing`.
    FW_MOVE_FACE,
    // Keep turning to where the enemy was last seen.
    FW_MOVE_FACE_ENEMY,
    // Go straight at `point`, with no route and no avoidance.
    FW_MOVE_DIRECT,
    // Slide to `point` in `seconds`, without turning.
    FW_MOVE_SLIDE,
    // Roam for ever.
    FW_MOVE_WANDER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwMove fwMove;
#else
typedef uint32_t fwMove;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which members of a fwGoal count.
enum fwGoalKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // The body's origin is to be at `point`, which is pushed into the nearest area.
    FW_GOAL_KIND_POINT,
    // Anywhere in `area`.
    FW_GOAL_KIND_AREA,
    // The body is to touch the box of `halfSize` about `point`. It may hang in the air.
    FW_GOAL_KIND_TOUCH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwGoalKind fwGoalKind;
#else
typedef uint32_t fwGoalKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an agent's command stands. A blocked status is found afresh each frame, and leaves the command running.
enum fwStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // It has arrived, or was stopped.
    FW_STATUS_DONE,
    // It is under way.
    FW_STATUS_MOVING,
    // It is only facing something.
    FW_STATUS_WAITING,
    // It has stood for over a second for a lift, a platform or a door.
    FW_STATUS_WAITING_FOR_MOVER,
    // There is no such enemy or thing, or a walker was asked to match a height.
    FW_STATUS_DEST_NOT_FOUND,
    // There is no route, no place of the kind asked for, or no free heading. See fwAgent_CheckRoute.
    FW_STATUS_DEST_UNREACHABLE,
    // It is getting nowhere, and no thing is to blame.
    FW_STATUS_BLOCKED_BY_WALL,
    // A prop holds it up.
    FW_STATUS_BLOCKED_BY_OBJECT,
    // Its enemy holds it up.
    FW_STATUS_BLOCKED_BY_ENEMY,
    // Another actor holds it up.
    FW_STATUS_BLOCKED_BY_MONSTER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwStatus fwStatus;
#else
typedef uint32_t fwStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What stands between a body and its goal.
enum fwReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // No way is known, but an action that footwork does not model may open one.
    FW_REASON_UNKNOWN,
    // The start or the goal is inside something solid.
    FW_REASON_INSIDE_SOLID,
    // There is nowhere to stand, swim or fly near the start or the goal.
    FW_REASON_NO_FLOOR,
    // A gap is wider than the body can jump.
    FW_REASON_GAP_TOO_WIDE,
    // A ledge, or the goal itself, is higher than the body can get.
    FW_REASON_LEDGE_TOO_HIGH,
    // An opening is narrower than the body.
    FW_REASON_OPENING_TOO_NARROW,
    // An opening is lower than the body, even crouched.
    FW_REASON_OPENING_TOO_LOW,
    // Nothing that the body can get to opens a door.
    FW_REASON_DOOR_NEVER_OPENS,
    // A door shuts before the body can get to it from its switch.
    FW_REASON_DOOR_SHUTS_TOO_SOON,
    // The only way is by a kind of link that is not allowed.
    FW_REASON_FORBIDDEN,
    // The only way is by a link that this agent keeps failing.
    FW_REASON_DISTRUSTED,
    // The only way is through an area or a link that the game has switched off.
    FW_REASON_SWITCHED_OFF,
    // The only way is through one of the world's obstacles.
    FW_REASON_OBSTRUCTED,
    // Walls or hazards cut the goal off, with no one place nearly passable.
    FW_REASON_CUT_OFF,
    // A door needs a key that the level lacks, or that is out of reach.
    FW_REASON_NEEDS_KEY,
    // A door needs a key that can be reached only through a door that needs it.
    FW_REASON_KEY_BEHIND_ITS_DOOR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwReason fwReason;
#else
typedef uint32_t fwReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A way of getting from one area to another.
enum fwLinkKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Over a floor, with steps and slopes.
    FW_LINK_KIND_WALK,
    // The same under a low ceiling.
    FW_LINK_KIND_CROUCH,
    // Off a ledge.
    FW_LINK_KIND_DROP,
    // A jump up onto a ledge.
    FW_LINK_KIND_BARRIER,
    // A jump across a gap.
    FW_LINK_KIND_JUMP,
    // Through water, or into or out of it at a shore.
    FW_LINK_KIND_SWIM,
    // A leap out of water onto a bank.
    FW_LINK_KIND_WATER_JUMP,
    // Up or down a ladder.
    FW_LINK_KIND_LADDER,
    // Onto a lift, or a ride on it and off.
    FW_LINK_KIND_LIFT,
    // The same for a platform that moves by itself.
    FW_LINK_KIND_PLATFORM,
    // Through a teleporter.
    FW_LINK_KIND_TELEPORT,
    // From a jump pad, or several in a row.
    FW_LINK_KIND_JUMP_PAD,
    // Through the air, for a body that flies.
    FW_LINK_KIND_FLY,
    // One that the game added, and performs itself.
    FW_LINK_KIND_CUSTOM,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwLinkKind fwLinkKind;
#else
typedef uint32_t fwLinkKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an aimer looks for a part of its target that shows.
enum fwAimMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // It aims at the middle of the exposed part, with no randomness.
    FW_AIM_MODE_EXPOSED,
    // The routine of SkinSki's ELFBot: the centre, or else the first of 25 random points that is clear. Its
    // author asks to be credited wherever it is used.
    FW_AIM_MODE_ELFBOT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwAimMode fwAimMode;
#else
typedef uint32_t fwAimMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which way is up.
enum fwUp
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // As in Quake, Doom and Blender.
    FW_UP_Z,
    // As in glTF and Godot.
    FW_UP_Y,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwUp fwUp;
#else
typedef uint32_t fwUp;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What stopped a sweep.
enum fwStruck
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // The part of the level that stays put.
    FW_STRUCK_LEVEL,
    // The door, lift or platform that `mover` names.
    FW_STRUCK_MOVER,
    // The thing that `thing` names, which the shooter must not hurt.
    FW_STRUCK_ALLY,
    // Any other actor or prop, which `thing` names.
    FW_STRUCK_THING,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwStruck fwStruck;
#else
typedef uint32_t fwStruck;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kind of shot that is clear, or why none is.
enum fwShotKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Clear, in a straight line or by the low arc.
    FW_SHOT_KIND_DIRECT,
    // Clear, by the high arc.
    FW_SHOT_KIND_HIGH_ARC,
    // Clear, by bursting on a surface near the target.
    FW_SHOT_KIND_SPLASH,
    // Something is in the way.
    FW_SHOT_KIND_BLOCKED,
    // The target is too far, too high or too fast.
    FW_SHOT_KIND_OUT_OF_RANGE,
    // The arc would rise more than the weapon's `heightRatio` allows.
    FW_SHOT_KIND_TOO_HIGH,
    // The blast would reach the shooter.
    FW_SHOT_KIND_OWN_BLAST,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwShotKind fwShotKind;
#else
typedef uint32_t fwShotKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which members of a fwShape count.
enum fwShapeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // An axis-aligned box between `corner` and `opposite`.
    FW_SHAPE_KIND_BOX,
    // The convex hull of up to 256 `points`.
    FW_SHAPE_KIND_HULL,
    // Triangles, solid from both sides: `points` and `indices`. It need not be closed, and has no inside.
    FW_SHAPE_KIND_MESH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwShapeKind fwShapeKind;
#else
typedef uint32_t fwShapeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a volume is made of.
enum fwContents
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Stops bodies, sight and shots.
    FW_CONTENTS_SOLID,
    // Invisible, and solid to profiles that list it, as players' do.
    FW_CONTENTS_PLAYER_CLIP,
    // The same for monsters.
    FW_CONTENTS_MONSTER_CLIP,
    // The same for Quake III's bots.
    FW_CONTENTS_BOT_CLIP,
    // Waded through or swum in.
    FW_CONTENTS_WATER,
    // Hurts. Routes wade through it at the profile's cost.
    FW_CONTENTS_SLIME,
    // Kills. Routes keep out.
    FW_CONTENTS_LAVA,
    // Not solid. A body that touches it can climb.
    FW_CONTENTS_LADDER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwContents fwContents;
#else
typedef uint32_t fwContents;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What opens a door.
enum fwOpenerKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Coming within `distance` of it.
    FW_OPENER_KIND_APPROACH,
    // Entering `shape`.
    FW_OPENER_KIND_TRIGGER,
    // Bumping into `shape`, which is solid.
    FW_OPENER_KIND_BUTTON,
    // Shooting `shape`, which is solid.
    FW_OPENER_KIND_TARGET,
    // Shooting the door itself.
    FW_OPENER_KIND_SHOT,
    // Using the upright face that looks most along `front`, of the box between `corner` and `opposite`.
    FW_OPENER_KIND_PANEL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwOpenerKind fwOpenerKind;
#else
typedef uint32_t fwOpenerKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Names a struct for fwSetDefaults.
enum fwStruct
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    FW_STRUCT_AGENT_STATE,
    FW_STRUCT_BODY,
    FW_STRUCT_COMMAND,
    FW_STRUCT_COMPILE_DEF,
    FW_STRUCT_GOAL,
    FW_STRUCT_HIT,
    FW_STRUCT_INTENT,
    FW_STRUCT_KICK,
    FW_STRUCT_LEG,
    FW_STRUCT_MARKER,
    FW_STRUCT_NO_ROUTE,
    FW_STRUCT_OPENER_DEF,
    FW_STRUCT_PROFILE_DEF,
    FW_STRUCT_READ_DEF,
    FW_STRUCT_SHAPE,
    FW_STRUCT_SHOT,
    FW_STRUCT_SKILL,
    FW_STRUCT_STEER_DEF,
    FW_STRUCT_STYLE,
    FW_STRUCT_TARGET,
    FW_STRUCT_THING,
    FW_STRUCT_TRACER,
    FW_STRUCT_WEAPON,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwStruct fwStruct;
#else
typedef uint32_t fwStruct;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a fwMarker marks.
enum fwMarkerKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Where a body's origin starts.
    FW_MARKER_KIND_SPAWN,
    // The centre of something to collect.
    FW_MARKER_KIND_ITEM,
    // What ends the level.
    FW_MARKER_KIND_EXIT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwMarkerKind fwMarkerKind;
#else
typedef uint32_t fwMarkerKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a body does to open a door.
enum fwSwitchUse
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // Nothing.
    FW_SWITCH_USE_NONE,
    // It walks into a trigger.
    FW_SWITCH_USE_ENTER,
    // It bumps into a button.
    FW_SWITCH_USE_PRESS,
    // It shoots a target.
    FW_SWITCH_USE_SHOOT,
    // It faces a panel, and uses it.
    FW_SWITCH_USE_USE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwSwitchUse fwSwitchUse;
#else
typedef uint32_t fwSwitchUse;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where steering heads.
enum fwSteer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // To `target`, where it stops.
    FW_STEER_TOWARDS,
    // Away from a body whose origin is at `target`.
    FW_STEER_AWAY,
    // From one random place in sight to another.
    FW_STEER_WANDER,
    // As a wanderer does after a friend who is at `target`.
    FW_STEER_FOLLOW,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwSteer fwSteer;
#else
typedef uint32_t fwSteer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a fwThing is.
enum fwThingKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
    : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
{
    // A player or a monster.
    FW_THING_KIND_ACTOR,
    // A crate, a barrel, or the like.
    FW_THING_KIND_PROP,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum fwThingKind fwThingKind;
#else
typedef uint32_t fwThingKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Moves one body. Each frame the game says where the body is, and gets a fwIntent to move it by. Its calls
// need a router of its own nav and a world of its level: with any other, commands fail and it stands still.
typedef struct fwAgent fwAgent;

// One shooter's aim: it finds a clear shot, leads a moving target and lobs over walls.
typedef struct fwAimer fwAimer;

// Puts a level together. A part that makes no sense, such as a triangle with a missing vertex or a door with
// no speed, is reported by fwBuilder_Build.
typedef struct fwBuilder fwBuilder;

// Changes to a level's fixed solids. A shape that makes no sense, or an id that the level lacks, is reported
// by fwEdit_Build.
typedef struct fwEdit fwEdit;

// Solids, liquids, ladders, triggers, movers and markers. It never changes.
typedef struct fwLevel fwLevel;

// Everywhere that one kind of body can go in one level, and how. It never changes.
typedef struct fwNav fwNav;

// Moves bodies of one profile through one level, for a game that has no physics of its own. It never changes.
typedef struct fwPhysics fwPhysics;

// A body's size and abilities. It is all that the compiler is told.
typedef struct fwProfile fwProfile;

// A whole way to a goal.
typedef struct fwRoute fwRoute;

// Finds routes in one nav, and remembers recent goals. Keep one for each thread, and share it between agents.
// Its own answers are for the level as it starts, with every door shut.
typedef struct fwRouter fwRouter;

// Moves one body with no nav and no route. It bounces off what blocks it, so it suits open ground and simple
// rooms, and does not promise to arrive. A walker's intent holds a displacement, and a flyer's a velocity.
typedef struct fwSteering fwSteering;

// The state of a level's doors, lifts and platforms, and the actors, props and obstacles in it. Bodies of
// every size share one.
typedef struct fwWorld fwWorld;

// Names an actor or a prop by the game's own number: any but FW_NO_THING.
typedef uint64_t fwThingId;

// The kinds of link that a route may use: FW_TRAVEL_ALL, or the FW_BIT of each fwLinkKind. Spare bits stand
// for the kinds of later releases.
typedef uint32_t fwTravelFlags;

// An agent's settings. Get them, change what differs, and set them. The defaults are a Quake III player's.
typedef struct fwStyle {
    uint32_t size;
    // It can move any way, whichever way it faces. Else it walks only along its facing.
    bool strafes;
    // It weaves from side to side, where there is room.
    bool zigzags;
    // It goes round actors and props, and takes turns with other agents.
    bool avoids;
    // On the ground its intent gives a velocity instead of a wish.
    bool velocityDriven;
    fwTravelFlags travel;
    // The share of its top speed that it goes at, between links.
    float pace;
    // Degrees a second. INFINITY turns at once, and 0 never.
    float turnRate;
    // With an enemy, it is `blocked` once it has neither left this radius nor attacked for 0.75 seconds.
    // Negative for never.
    float blockedRadius;
    // The speed that it gives a prop by walking into it.
    float kickForce;
    // How far above its enemy's eyes a flyer hovers.
    float hoverHeight;
    // How wide it sees, in degrees.
    float fieldOfView;
} fwStyle;

// A point or a direction, in the game's own axes and units.
typedef struct fwVec3 {
    float x;
    float y;
    float z;
} fwVec3;

// A set of one level's keys, a bit for each. Join sets with `|`.
typedef uint64_t fwKeys;

// Where a body is and how it moves. A game fills one in each frame, or lets fwPhysics_Step move it. It owns
// nothing: copy it whole for a saved game or a rollback.
typedef struct fwBody {
    uint32_t size;
    bool onGround;
    bool crouched;
    // The origin, as the profile defines it.
    struct fwVec3 position;
    struct fwVec3 velocity;
    // Starts at 100. Lava, slime, hazards, crushers and drowning take from it.
    float health;
    // What fwPhysics_Step remembers between frames, such as the lift that it rides. Leave it alone.
    uint8_t internal[124];
    // The keys that it holds. A route fetches those that it lacks.
    fwKeys keys;
} fwBody;

// Names an area of a nav. All zeros names none. Compare ids with memcmp, and do not store them in files.
typedef struct fwAreaId {
    uint8_t opaque[24];
} fwAreaId;

// Where to go. fwMakeGoal fills one in for a point.
typedef struct fwGoal {
    uint32_t size;
    fwGoalKind kind;
    struct fwVec3 point;
    struct fwVec3 halfSize;
    struct fwAreaId area;
} fwGoal;

// A move command. Its kind says which members count.
typedef struct fwCommand {
    uint32_t size;
    fwMove kind;
    struct fwVec3 point;
    float range;
    float seconds;
    const struct fwGoal *goal;
    fwThingId thing;
} fwCommand;

// What a body should try to do for one frame. It takes the place of a player's input.
typedef struct fwIntent {
    uint32_t size;
    // The wished direction and speed. It has a vertical part only in water, in flight and on a ladder.
    struct fwVec3 wish;
    // The unit direction to look in.
    struct fwVec3 facing;
    // Hold the jump button.
    bool jump;
    // Hold the crouch button.
    bool crouch;
    // Shoot along `facing`.
    bool fire;
    // Use what is just ahead: a button, a panel or a door.
    bool activate;
    // Give the props the pushes that fwAgent_GetKick lists.
    bool kick;
    bool hasVelocity;
    bool hasDisplacement;
    bool hasCustomLink;
    // If `hasVelocity`, it takes the place of `wish`: the body moves so, with no friction or acceleration.
    // Unless it flies or swims, only the horizontal part counts, and it still falls and jumps.
    struct fwVec3 velocity;
    // If `hasDisplacement`, a step to take on top of any other motion. It leaves no momentum.
    struct fwVec3 displacement;
    // If `hasCustomLink`, the tag of a link that the game should now perform.
    uint32_t customLink;
} fwIntent;

// How an agent is getting on.
typedef struct fwAgentState {
    uint32_t size;
    fwStatus status;
    // No travel is pending. That is so after a failure too, and while it only faces something.
    bool done;
    // The destination has no route now.
    bool unreachable;
    // It should play its walk or flight.
    bool forward;
    // It has stayed within its style's `blockedRadius`, or a collision has halted a flyer.
    bool blocked;
    // A thing covers where it is heading, or cannot be passed.
    bool obstacleInPath;
    // Its enemy is in sight.
    bool enemyVisible;
    bool hasEnemyPosition;
    // If `hasEnemyPosition`, where it last saw its enemy.
    struct fwVec3 enemyPosition;
    // The unit direction that it looks in.
    struct fwVec3 facing;
    // The thing that holds it up or that it will not be able to pass, or FW_NO_THING.
    fwThingId blocker;
} fwAgentState;

// Why a goal cannot be reached.
typedef struct fwNoRoute {
    uint32_t size;
    fwReason reason;
    // Where that is.
    struct fwVec3 position;
    // How much too wide, high, narrow or low it is, or how many seconds too brief. Otherwise 0.
    float by;
    // For FW_REASON_FORBIDDEN, the kind of link.
    fwLinkKind forbidden;
} fwNoRoute;

// A push that the game should give to a prop.
typedef struct fwKick {
    uint32_t size;
    // The prop's mass times the velocity that it gains.
    struct fwVec3 impulse;
    fwThingId thing;
} fwKick;

// Saved state, which every later release can load. Give it back with fwBytes_Free.
typedef struct fwBytes {
    uint8_t *data;
    size_t count;
} fwBytes;

// How well a shooter aims. The default is perfect.
typedef struct fwSkill {
    uint32_t size;
    fwAimMode mode;
    // The most degrees by which the aim wanders off its mark.
    float error;
    // The seconds before it turns to a new target, and before it fires once a shot has opened.
    float reactionTime;
    // The most degrees that it turns in a second.
    float turnSpeed;
} fwSkill;

// An axis-aligned box, or a point, that moves in a straight line.
typedef struct fwSweep {
    uint32_t size;
    // Where its centre starts.
    struct fwVec3 from;
    struct fwVec3 to;
    // Zero for a ray.
    struct fwVec3 halfSize;
    // The seconds from now at which a shot is at `from`. A tracer may move things on by their velocities, or
    // take them as they stand.
    float fromSeconds;
    float toSeconds;
    // A thing that it passes through, or FW_NO_THING.
    fwThingId ignored;
} fwSweep;

// Names a door, lift, button or platform of one level. In a .bsp file it is the number of its brush model.
typedef uint32_t fwMoverId;

// Where a sweep was stopped, and by what.
typedef struct fwHit {
    uint32_t size;
    // The share of the way that was clear, from 0 to 1.
    float fraction;
    // The normal of the surface. Zero if the sweep started inside it.
    struct fwVec3 normal;
    // For steering: the game's own number for what the surface is made of.
    uint32_t material;
    // For steering: it is a door or a button that this body may use.
    bool usable;
    // For aim.
    fwStruck struck;
    fwMoverId mover;
    fwThingId thing;
} fwHit;

// The game's own collision. It says whether the sweep meets anything, and if so sets the members of `hit`,
// which start at their defaults, for the first. It leaves out the body that steers or shoots. A hit that is
// out of range counts as a wall, and the call that asked gives FW_ERROR_INVALID.
typedef bool (*fwTraceFn)(void *context, const struct fwSweep *sweep, struct fwHit *hit);

// The collision that steering or aim uses. Set `trace` for the game's own, or `physics` and `world` for
// footwork's.
typedef struct fwTracer {
    uint32_t size;
    // For aim with `trace`: which way is up. The default is Z.
    fwUp up;
    fwTraceFn trace;
    // Is passed to `trace`.
    void *context;
    const struct fwPhysics *physics;
    const struct fwWorld *world;
    // With `world`: the thing that steers or shoots. Those of its team are allies. The default is
    // FW_NO_THING.
    fwThingId own;
} fwTracer;

// How a weapon's shots fly. No value may be negative. The default is a ray that arrives at once.
typedef struct fwWeapon {
    uint32_t size;
    // The speed at the muzzle. INFINITY for a shot that arrives at once.
    float speed;
    // The shot's downward acceleration.
    float gravity;
    // Half the side of the shot's cube.
    float radius;
    // How far from the muzzle it may be aimed. The default is INFINITY.
    float range;
    // The seconds for which a projectile flies. The default is 10.
    float lifetime;
    // An arc may rise by this many times the target's distance. The default is 1.
    float heightRatio;
    // How far the blast reaches. Above 0, it allows splash shots.
    float blastRadius;
    // How far the shooter's body reaches from the muzzle. Blasts are kept this much farther off.
    float blastMargin;
} fwWeapon;

// What to hit: an axis-aligned box, and how it moves.
typedef struct fwTarget {
    uint32_t size;
    // A target with gravity is expected to stop at a ledge, and not run off it. The default is true.
    bool stopsAtLedges;
    struct fwVec3 centre;
    struct fwVec3 halfSize;
    // It is expected to keep this, sliding along what it meets.
    struct fwVec3 velocity;
    // Above 0 it falls, lands, and follows slopes and steps. At 0 it flies.
    float gravity;
    // The thing that the tracer knows it as. The default is FW_NO_THING.
    fwThingId thing;
} fwTarget;

// One frame's aim.
typedef struct fwShot {
    uint32_t size;
    fwShotKind kind;
    // There is a clear shot.
    bool clear;
    // Fire along `facing` now.
    bool fire;
    // The unit direction of the clear shot, or else the best there is.
    struct fwVec3 direction;
    // Where the weapon points: `direction`, as well as the skill allows.
    struct fwVec3 facing;
    // Until the clear shot lands.
    float seconds;
    // For FW_SHOT_KIND_BLOCKED: where the shot would stop. The next three members say on what.
    struct fwVec3 blockedAt;
    fwStruck struck;
    fwMoverId mover;
    fwThingId thing;
} fwShot;

// A volume or a surface. fwMakeBox, fwMakeHull and fwMakeMesh fill one in.
typedef struct fwShape {
    uint32_t size;
    fwShapeKind kind;
    struct fwVec3 corner;
    struct fwVec3 opposite;
    const struct fwVec3 *points;
    size_t pointCount;
    // Three for each triangle.
    const uint32_t *indices;
    size_t indexCount;
    // NULL, or another part of the same shape, such as the rail of a lift. There may be 4,096 parts.
    const struct fwShape *next;
} fwShape;

// One way to open a door. Its kind says which members count.
typedef struct fwOpenerDef {
    uint32_t size;
    fwOpenerKind kind;
    // The seconds from its use until the door moves.
    float delay;
    float distance;
    struct fwVec3 corner;
    struct fwVec3 opposite;
    struct fwVec3 front;
    const struct fwShape *shape;
} fwOpenerDef;

// Names a fixed solid of a level, and of every level that is edited from it: a shape that an edit added, or
// else one brush or triangle.
typedef uint64_t fwSolidId;

// What a level's file does not say about how to read it. A setting that does not apply to the file is
// refused.
typedef struct fwReadDef {
    uint32_t size;
    // Whether `up` counts. If not, Y is up in a mesh.
    bool hasUp;
    fwUp up;
    // Multiplies a mesh's coordinates. The default is 1.
    float scale;
    // NULL, or which level to take from an archive or a WAD.
    const char *map;
} fwReadDef;

// A place that a level marks.
typedef struct fwMarker {
    uint32_t size;
    fwMarkerKind kind;
    struct fwVec3 position;
    // Half the side of an item's cube.
    float halfSize;
    // Its name or class: `nameLength` bytes, with no NUL after them. They last as long as the fwLevel.
    const char *name;
    size_t nameLength;
} fwMarker;

// Is told the share of compiling that is done, from 0 to 1. It is called on any of the threads, even on
// several at once.
typedef void (*fwProgressFn)(void *context, float share);

// How the work of compiling is done. None of it changes the result.
typedef struct fwCompileDef {
    uint32_t size;
    // Up to 256. The default, 0, is one a core.
    uint32_t threads;
    // May be NULL.
    fwProgressFn progress;
    // Is passed to `progress`.
    void *context;
} fwCompileDef;

// A profile's values, in the level's units and seconds. Get them, change what differs, and set them.
// The defaults are those of the `quake3` preset.
typedef struct fwProfileDef {
    uint32_t size;
    // It flies, and ignores gravity.
    bool flies;
    // Its agents start in a monster's style: they only walk or fly, and move along their facing.
    bool monster;
    // It moves as Doom's player does, not as Quake's.
    bool thrusts;
    // It moves as most engines' character controllers do: its wish is the velocity to move towards.
    bool eases;
    // What stops it: the FW_BIT of each fwContents.
    uint32_t solid;
    // Half the side of its square box.
    float halfWidth;
    // The height of the box's bottom, from the origin.
    float bottom;
    // The height of the box's top, from the origin.
    float top;
    // The same when crouched. It cannot crouch unless this is below `top`.
    float crouchedTop;
    // The height of the eyes, from the origin.
    float eye;
    // The same when crouched.
    float crouchedEye;
    // How much floor it needs, measured in from its side: 0 for a box, `halfWidth` for a capsule.
    float foothold;
    // The highest step that it walks up.
    float stepHeight;
    // The least upward part of a walkable floor's normal.
    float minFloorNormal;
    // Downward acceleration, unless the level sets its own.
    float gravity;
    // Top speed on the ground, or in flight.
    float runSpeed;
    // Top speed when crouched.
    float crouchSpeed;
    // Top speed in water. 0 if it cannot swim.
    float swimSpeed;
    // Speed on a ladder. 0 if it cannot climb.
    float climbSpeed;
    // Upward speed at the start of a jump. 0 if it cannot jump.
    float jumpSpeed;
    // Upward speed of the leap out of water at a low bank. 0 if it has none.
    float waterJumpSpeed;
    // On the ground it gains this many times the wished speed each second, up to that speed.
    float groundAcceleration;
    // The same in the air.
    float airAcceleration;
    // Air control adds no speed along the wish past this.
    float airSpeedLimit;
    // As `groundAcceleration`, in water.
    float waterAcceleration;
    // On the ground it loses this many times its speed each second.
    float friction;
    // The same in water, for each third of the body that is under.
    float waterFriction;
    // Below this speed, friction brakes as it does at this speed.
    float stopSpeed;
    // Seconds under water before it starts to drown.
    float breath;
    // Falls from up to this height do no harm.
    float safeFall;
    // Seconds that a route will spend to avoid a fall of twice `safeFall`. INFINITY forbids harmful falls.
    float fallCost;
    // Seconds that a route will spend to avoid a second in shallow slime. INFINITY forbids slime.
    float slimeCost;
} fwProfileDef;

// Names a link of a nav, as fwAreaId names an area.
typedef struct fwLinkId {
    uint8_t opaque[24];
} fwLinkId;

// A straight move, or one link.
typedef struct fwLeg {
    uint32_t size;
    fwLinkKind kind;
    // On a lift or platform, this is where the mover starts.
    struct fwVec3 from;
    struct fwVec3 to;
    // How long it should take, with any wait.
    float seconds;
    // What the body does at its end.
    fwSwitchUse switchUse;
    // The link, if it takes more than walking, swimming or flying.
    struct fwLinkId link;
    // The keys that the body picks up at its end.
    fwKeys keys;
} fwLeg;

// How to steer. It may differ from one frame to the next. Quoted distances are for a body 32 wide, and scale
// with it.
typedef struct fwSteerDef {
    uint32_t size;
    fwSteer kind;
    struct fwVec3 target;
    // It moves without changing its facing.
    bool noDirectionTurn;
    // It holds its heading until it is blocked.
    bool noRandomTurn;
    // It never seeks a detour.
    bool stopIfBlocked;
    // It never uses the door or button that blocks it.
    bool noLineUse;
    // It comes at the target by way of random waypoints.
    bool zigzag;
    // To a walker, a floor of another material is a wall.
    bool stayOnMaterial;
    // In moving away, it heads straight from the threat.
    bool fleeStraight;
    // In moving away, it prefers places that the threat cannot see.
    bool hide;
    // In moving away, it prefers places with room all round.
    bool keepOffWalls;
    // Negative, the default, for the profile's `runSpeed`.
    float speed;
    // How fast a flyer climbs over an obstacle or ducks under it. Negative, the default, for 140.
    float floatSpeed;
    // A waypoint this near has been reached. Negative, the default, for 64.
    float meleeRange;
    // Multiplies the length of a detour. The default is 1.
    float detourFactor;
    // The most degrees that it turns to the target in a step of 2/35 seconds. 0 is instant. The default
    // is 10.
    float angleLimit;
    // The same for a flyer's pitch. The default is 40.
    float pitchLimit;
} fwSteerDef;

// An actor or a loose prop: a solid box that agents see, avoid, chase and kick.
typedef struct fwThing {
    uint32_t size;
    // The default is an actor.
    fwThingKind kind;
    // An actor's origin, or a prop's centre.
    struct fwVec3 position;
    struct fwVec3 velocity;
    // The least corner of its box, from `position`.
    struct fwVec3 lower;
    // The greatest corner of its box, from `position`.
    struct fwVec3 upper;
    // The height of its eyes, from `position`.
    float eye;
    // Things of one team are allies, except in team 0.
    uint32_t team;
    // A prop can be kicked if this is above 0.
    float mass;
} fwThing;

// Names an obstacle of one world.
typedef uint64_t fwObstacleId;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an agent with no command. `id` says which of the world's things it is, so that it does not avoid
// itself, and seeds its random choices. It may be FW_NO_THING.
fwResult fwAgent_Create(const struct fwNav *nav, fwThingId id, struct fwAgent **out);

// NULL is ignored.
void fwAgent_Destroy(struct fwAgent *agent);

// Gives its settings.
fwResult fwAgent_GetStyle(const struct fwAgent *agent, struct fwStyle *out);

// Changes its settings. A number that is past its range is brought into it.
fwResult fwAgent_SetStyle(struct fwAgent *agent, const struct fwStyle *style);

// Gives it a command, in place of the last. FW_NO if that could not start. The same command again, or one
// whose goal has moved a little, is cheap and keeps its progress.
fwResult fwAgent_Command(struct fwAgent *agent, struct fwRouter *router, const struct fwWorld *world,
                         const struct fwBody *body, const struct fwCommand *command);

// Short for fwAgent_Command with FW_MOVE_TO and a point.
fwResult fwAgent_MoveTo(struct fwAgent *agent, struct fwRouter *router, const struct fwWorld *world,
                        const struct fwBody *body, struct fwVec3 point);

// Decides a frame that will last `seconds`. For a frame of no time, the intent is to stand still.
fwResult fwAgent_Update(struct fwAgent *agent, struct fwRouter *router, const struct fwWorld *world,
                        const struct fwBody *body, float seconds, struct fwIntent *out);

// Says how it is getting on.
fwResult fwAgent_GetState(const struct fwAgent *agent, struct fwAgentState *out);

// If its status is FW_STATUS_DEST_UNREACHABLE for want of a route, gives FW_NO and the reason, as
// fwRouter_FindRoute does. `why` may be NULL.
fwResult fwAgent_CheckRoute(struct fwAgent *agent, struct fwRouter *router, const struct fwWorld *world,
                            const struct fwBody *body, struct fwNoRoute *why);

// Gives a corner of its way that is still to come. Number 0 is where it is heading now. FW_NO past the last.
fwResult fwAgent_GetWaypoint(const struct fwAgent *agent, size_t index, struct fwVec3 *out);

// Gives one of this frame's pushes, counting from 0. FW_NO past the last.
fwResult fwAgent_GetKick(const struct fwAgent *agent, size_t index, struct fwKick *out);

// Turns it at once, as when it spawns.
fwResult fwAgent_SetFacing(struct fwAgent *agent, struct fwVec3 direction);

// Gives it an enemy to keep track of, or FW_NO_THING. It learns where a new one is, even if it cannot see it.
fwResult fwAgent_SetEnemy(struct fwAgent *agent, fwThingId enemy);

// Tells it that it has attacked, so that it is not `blocked` for standing still.
fwResult fwAgent_NoteAttack(struct fwAgent *agent);

// Saves all that it remembers.
fwResult fwAgent_ToBytes(const struct fwAgent *agent, struct fwBytes *out);

// Restores an agent of this nav. It goes on exactly as it would have; or, under another release, plans
// afresh.
fwResult fwAgent_FromBytes(const struct fwNav *nav, const void *data, size_t count, struct fwAgent **out);

// Makes a perfect shooter. The seed decides the errors of a lesser skill.
fwResult fwAimer_Create(uint64_t seed, struct fwAimer **out);

// NULL is ignored.
void fwAimer_Destroy(struct fwAimer *aimer);

// Sets how well it aims.
fwResult fwAimer_SetSkill(struct fwAimer *aimer, const struct fwSkill *skill);

// Aims for a frame that lasts `seconds`. Point the weapon along the shot's `facing`, and fire when it says
// `fire`. It gives FW_OK whether or not there is a clear shot.
fwResult fwAimer_Aim(struct fwAimer *aimer, const struct fwTracer *tracer, const struct fwWeapon *weapon,
                     struct fwVec3 muzzle, const struct fwTarget *target, float seconds, struct fwShot *out);

// Says where the weapon points now, if something else has turned it. An aimer that is never told starts on
// its first target.
fwResult fwAimer_SetFacing(struct fwAimer *aimer, struct fwVec3 direction);

// Makes the next target a new one to react to, even if it is the same thing. Call it on losing sight of one.
fwResult fwAimer_ForgetTarget(struct fwAimer *aimer);

// Saves its state.
fwResult fwAimer_ToBytes(const struct fwAimer *aimer, struct fwBytes *out);

// Restores an aimer.
fwResult fwAimer_FromBytes(const void *data, size_t count, struct fwAimer **out);

// Frees bytes that footwork gave, and leaves them empty. NULL and empty bytes are ignored.
void fwBytes_Free(struct fwBytes *bytes);

// Starts an empty level. It need not be sealed.
fwResult fwBuilder_Create(fwUp up, struct fwBuilder **out);

// NULL is ignored.
void fwBuilder_Destroy(struct fwBuilder *builder);

// Gives the level its own gravity, which overrides the profile's.
fwResult fwBuilder_SetGravity(struct fwBuilder *builder, float gravity);

// Sets the material of the solids that are added from now on: any number that the game likes. It starts as 0.
fwResult fwBuilder_SetMaterial(struct fwBuilder *builder, uint32_t material);

// Adds a solid box between two opposite corners.
fwResult fwBuilder_AddBox(struct fwBuilder *builder, struct fwVec3 corner, struct fwVec3 opposite);

// Adds a solid, a clip volume, a liquid or a ladder.
fwResult fwBuilder_AddShape(struct fwBuilder *builder, const struct fwShape *shape, fwContents contents);

// Adds a volume that kills a body that touches it.
fwResult fwBuilder_AddHazard(struct fwBuilder *builder, const struct fwShape *shape);

// Adds a volume that puts a body's origin at `destination`, moving at `velocity`.
fwResult fwBuilder_AddTeleporter(struct fwBuilder *builder, const struct fwShape *shape,
                                 struct fwVec3 destination, struct fwVec3 velocity);

// Adds a jump pad. Its launch would carry a point from the volume's centre to the top of an arc at `apex`.
fwResult fwBuilder_AddJumpPad(struct fwBuilder *builder, const struct fwShape *shape, struct fwVec3 apex);

// Adds a volume that replaces the velocity of a body that touches it.
fwResult fwBuilder_AddPush(struct fwBuilder *builder, const struct fwShape *shape, struct fwVec3 velocity);

// Adds a door that slides by `travel` when opened, and returns after `wait` seconds, which may be INFINITY.
// It can be a bridge too, or a lift that is called. It never opens until it has an opener. `id` may be NULL.
fwResult fwBuilder_AddDoor(struct fwBuilder *builder, const struct fwShape *shape, struct fwVec3 travel,
                           float speed, float wait, fwMoverId *id);

// Adds a way to open a door. It can have several.
fwResult fwBuilder_AddOpener(struct fwBuilder *builder, fwMoverId door, const struct fwOpenerDef *def);

// Adds a key that a body picks up by touching a cube. Keys of one name are the same.
fwResult fwBuilder_AddKey(struct fwBuilder *builder, const char *name, struct fwVec3 centre, float halfSize);

// Makes the openers that a door has so far work only for a body that holds the key of this name.
fwResult fwBuilder_LockDoor(struct fwBuilder *builder, fwMoverId door, const char *key);

// Adds a lift, drawn at its lowest. It rises by `height` when a body steps onto its middle, and comes down a
// second after the last rider has left. `id` may be NULL.
fwResult fwBuilder_AddLift(struct fwBuilder *builder, const struct fwShape *shape, float height, float speed,
                           fwMoverId *id);

// Adds a platform that swings by `amplitude` to either side of where it is drawn, once every `period`
// seconds. `id` may be NULL.
fwResult fwBuilder_AddBobbingPlatform(struct fwBuilder *builder, const struct fwShape *shape,
                                      struct fwVec3 amplitude, float period, fwMoverId *id);

// Adds a platform that goes round a list of offsets from where it is drawn, and stops for `wait` seconds at
// each. `id` may be NULL.
fwResult fwBuilder_AddTrain(struct fwBuilder *builder, const struct fwShape *shape,
                            const struct fwVec3 *offsets, size_t count, float speed, float wait,
                            fwMoverId *id);

// Adds a one-way link between two places where a body stands, such as a zip line. The game performs it: an
// agent that comes to `from` names `tag` in its fwIntent until the body is at `to`.
fwResult fwBuilder_AddCustomLink(struct fwBuilder *builder, struct fwVec3 from, struct fwVec3 to,
                                 float seconds, uint32_t tag);

// Makes the level, or names the first part that is not valid. The builder can be added to and built again.
fwResult fwBuilder_Build(const struct fwBuilder *builder, struct fwLevel **out);

// Fills in a struct whose `size` is set. It is for other languages: in C, call the struct's fwDefault
// function.
fwResult fwSetDefaults(fwStruct kind, void *value);

// Gives one of the solids that have any of `contents` (the FW_BIT of each fwContents) and reach into a box,
// counting from 0. FW_NO past the last.
fwResult fwLevel_FindSolid(const struct fwLevel *level, struct fwVec3 corner, struct fwVec3 opposite,
                           uint32_t contents, size_t index, fwSolidId *out);

// Starts to change a level. The level itself stays as it is.
fwResult fwEdit_Create(const struct fwLevel *level, struct fwEdit **out);

// NULL is ignored.
void fwEdit_Destroy(struct fwEdit *edit);

// Adds a solid, a clip volume, a liquid or a ladder. `id` may be NULL.
fwResult fwEdit_Add(struct fwEdit *edit, const struct fwShape *shape, fwContents contents, uint32_t material,
                    fwSolidId *id);

// Moves a solid from where it now is.
fwResult fwEdit_MoveBy(struct fwEdit *edit, fwSolidId solid, struct fwVec3 offset);

// Takes a solid away.
fwResult fwEdit_Remove(struct fwEdit *edit, fwSolidId solid);

// Makes the level with these changes, for fwNav_Recompile and fwWorld_SetLevel.
fwResult fwEdit_Build(const struct fwEdit *edit, struct fwLevel **out);

// Reads a level: glTF, OBJ, a .map source, a Quake-family .bsp, a Doom WAD, or an archive. `def` may be NULL.
fwResult fwLevel_Open(const char *path, const struct fwReadDef *def, struct fwLevel **out);

// As fwLevel_Open, for a file that is in memory. It cannot refer to other files.
fwResult fwLevel_FromBytes(const void *data, size_t count, const struct fwReadDef *def, struct fwLevel **out);

// NULL is ignored.
void fwLevel_Destroy(struct fwLevel *level);

// Gives a spawn point, item or exit, counting from 0. FW_NO past the last.
fwResult fwLevel_GetMarker(const struct fwLevel *level, size_t index, struct fwMarker *out);

// Finds a key by its name, in any letter case. FW_NO if the level has none.
fwResult fwLevel_FindKey(const struct fwLevel *level, const char *name, fwKeys *out);

// Moves the centre of an axis-aligned box, or a point if `halfSize` is zero, until it meets any of
// `contents`: the FW_BIT of each fwContents. It gives the hit's fraction and normal, or FW_NO if the way is
// clear. Movers are left out.
fwResult fwLevel_Trace(const struct fwLevel *level, struct fwVec3 from, struct fwVec3 to,
                       struct fwVec3 halfSize, uint32_t contents, struct fwHit *out);

// Works out everywhere that a body can go in a level. `def` may be NULL.
fwResult fwNav_Compile(const struct fwLevel *level, const struct fwProfile *profile,
                       const struct fwCompileDef *def, struct fwNav **out);

// Compiles a changed level for the same body, and redoes only what differs. The old nav stays usable, even
// while this runs on another thread. Then see fwRouter_SetNav. `def` may be NULL.
fwResult fwNav_Recompile(const struct fwNav *nav, const struct fwLevel *level, const struct fwCompileDef *def,
                         struct fwNav **out);

// Reads a .nav file. If another release proved its links, they are proven again. It also reads the AAS files
// of Quake III and Doom 3, whose links are taken on trust.
fwResult fwNav_Open(const char *path, struct fwNav **out);

// As fwNav_Open, for a file that is in memory. `def`, which may be NULL, is for proving links again.
fwResult fwNav_FromBytes(const void *data, size_t count, const struct fwCompileDef *def, struct fwNav **out);

// NULL is ignored.
void fwNav_Destroy(struct fwNav *nav);

// Writes a .nav file, which holds the level and the profile too. A file is replaced only by a complete one.
fwResult fwNav_Save(const struct fwNav *nav, const char *path);

// Gives the bytes of a .nav file.
fwResult fwNav_ToBytes(const struct fwNav *nav, struct fwBytes *out);

// Makes a new handle to the level that it was compiled from.
fwResult fwNav_CreateLevel(const struct fwNav *nav, struct fwLevel **out);

// Makes a copy of the profile that it was compiled for.
fwResult fwNav_CreateProfile(const struct fwNav *nav, struct fwProfile **out);

// Makes a new handle to the physics that its links were proven with.
fwResult fwNav_CreatePhysics(const struct fwNav *nav, struct fwPhysics **out);

// Finds the area that holds a body whose origin is at `point`, or else one close by, and the nearest point in
// it. FW_NO if there is none. `area` and `nearest` may be NULL.
fwResult fwNav_FindArea(const struct fwNav *nav, struct fwVec3 point, struct fwAreaId *area,
                        struct fwVec3 *nearest);

// Makes physics with no nav. With one, fwNav_CreatePhysics is quicker.
fwResult fwPhysics_Create(const struct fwLevel *level, const struct fwProfile *profile,
                          struct fwPhysics **out);

// NULL is ignored.
void fwPhysics_Destroy(struct fwPhysics *physics);

// Moves a body for one frame, of a second at most. Call it after fwWorld_Advance. The world's things are
// solid to it, but for those that it already overlaps, such as its own. In another level's world it does not
// move.
fwResult fwPhysics_Step(const struct fwPhysics *physics, struct fwBody *body, const struct fwIntent *intent,
                        struct fwWorld *world, float seconds);

// Starts from a preset: `humanoid` (in metres, with its origin at the feet), `quake`, `quake2`, `quake3`,
// `half_life`, `doom`, `doom3` or `flyer`.
fwResult fwProfile_Create(const char *preset, struct fwProfile **out);

// An upright capsule under a typical character controller, in metres, with its origin at the feet. `height`
// is the whole of it. It eases towards its wish, and runs and jumps as `humanoid` does until it is given the
// game's numbers.
fwResult fwProfile_CreateCapsule(float radius, float height, struct fwProfile **out);

// Reads the text of a profile in TOML.
fwResult fwProfile_FromToml(const char *toml, struct fwProfile **out);

// NULL is ignored.
void fwProfile_Destroy(struct fwProfile *profile);

// Gives its values.
fwResult fwProfile_GetDef(const struct fwProfile *profile, struct fwProfileDef *out);

// Changes its values, unless one is out of range. What was made from the profile earlier is not affected.
fwResult fwProfile_SetDef(struct fwProfile *profile, const struct fwProfileDef *def);

// Why the last call on this thread that did not give FW_OK did not, in UTF-8. It is never NULL. The next such
// call overwrites it. The wording is for people, and may change.
const char *fwGetMessage(void);

// NULL is ignored.
void fwRoute_Destroy(struct fwRoute *route);

// Gives how long it should take, and its number of legs: none if the body is there already. Either may be
// NULL.
fwResult fwRoute_GetLength(const struct fwRoute *route, float *seconds, size_t *legCount);

// Gives a leg, counting from 0. Each starts where the last one ended. FW_NO past the last.
fwResult fwRoute_GetLeg(const struct fwRoute *route, size_t index, struct fwLeg *out);

// Makes a router that may remember 32 MiB.
fwResult fwRouter_Create(const struct fwNav *nav, struct fwRouter **out);

// NULL is ignored.
void fwRouter_Destroy(struct fwRouter *router);

// Moves it to a recompiled nav. It keeps its changes, and agents that are updated with it carry on.
fwResult fwRouter_SetNav(struct fwRouter *router, const struct fwNav *nav);

// Limits what it remembers. That never changes an answer.
fwResult fwRouter_SetCacheBudget(struct fwRouter *router, size_t bytes);

// Says which keys the body holds, for its own answers. An agent goes by its fwBody's.
fwResult fwRouter_SetKeys(struct fwRouter *router, fwKeys keys);

// Finds the whole way from a body's origin to a goal. If there is none it gives FW_NO, fills in `why` unless
// that is NULL, and leaves a sentence for fwGetMessage. A partial way is never given.
fwResult fwRouter_FindRoute(struct fwRouter *router, struct fwVec3 from, const struct fwGoal *goal,
                            fwTravelFlags travel, struct fwRoute **out, struct fwNoRoute *why);

// Gives the seconds to a goal, with what the profile charges for falls and slime, or FW_NO. It is the quick
// way to ask whether there is a route. `seconds` may be NULL.
fwResult fwRouter_GetTravelTime(struct fwRouter *router, struct fwVec3 from, const struct fwGoal *goal,
                                fwTravelFlags travel, float *seconds);

// Picks a point that a body can get to. The same seed picks the same one. FW_NO if there is none.
fwResult fwRouter_FindRandomPoint(struct fwRouter *router, struct fwVec3 from, fwTravelFlags travel,
                                  uint64_t seed, struct fwVec3 *out);

// Lets routes enter an area, or not. A body that is in it can still leave.
fwResult fwRouter_SetAreaEnabled(struct fwRouter *router, struct fwAreaId area, bool enabled);

// Switches the doorways that a body touching a box would be in, as for a locked door; or, if there are none,
// all the areas that the box touches. FW_NO if it touches no area.
fwResult fwRouter_SetAreasEnabled(struct fwRouter *router, struct fwVec3 corner, struct fwVec3 opposite,
                                  bool enabled);

// Lets routes take a link, or not. A fwLeg names its link.
fwResult fwRouter_SetLinkEnabled(struct fwRouter *router, struct fwLinkId link, bool enabled);

// Counts each second in an area as `factor` seconds, from 1 to 1,000.
fwResult fwRouter_SetAreaCost(struct fwRouter *router, struct fwAreaId area, float factor);

// The same for all floor of one material. To favour a road, make the rest dearer.
fwResult fwRouter_SetMaterialCost(struct fwRouter *router, uint32_t material, float factor);

// Makes its own answers keep out of the world's obstacles, as they are now. Agents see those by themselves.
fwResult fwRouter_Observe(struct fwRouter *router, const struct fwWorld *world);

// Saves what has been switched off or made dearer.
fwResult fwRouter_ChangesToBytes(const struct fwRouter *router, struct fwBytes *out);

// Replaces its changes with saved ones.
fwResult fwRouter_RestoreChanges(struct fwRouter *router, const void *data, size_t count);

// Makes steering that faces along X. The same seed and the same calls give the same moves.
fwResult fwSteering_Create(const struct fwProfile *profile, fwUp up, uint64_t seed, struct fwSteering **out);

// NULL is ignored.
void fwSteering_Destroy(struct fwSteering *steering);

// Decides a frame that will last `seconds`.
fwResult fwSteering_Update(struct fwSteering *steering, const struct fwSteerDef *def,
                           const struct fwTracer *tracer, const struct fwBody *body, float seconds,
                           struct fwIntent *out);

// Turns it at once, and ends any detour.
fwResult fwSteering_SetFacing(struct fwSteering *steering, struct fwVec3 direction);

// Says whether its way is blocked, and it has taken no other.
fwResult fwSteering_IsBlocked(const struct fwSteering *steering, bool *out);

// Saves its state.
fwResult fwSteering_ToBytes(const struct fwSteering *steering, struct fwBytes *out);

// Restores steering, given the same profile and up axis.
fwResult fwSteering_FromBytes(const struct fwProfile *profile, fwUp up, const void *data, size_t count,
                              struct fwSteering **out);

// Makes the world of a level as it starts.
fwResult fwWorld_Create(const struct fwLevel *level, struct fwWorld **out);

// NULL is ignored.
void fwWorld_Destroy(struct fwWorld *world);

// Lets time pass. Call it once a frame.
fwResult fwWorld_Advance(struct fwWorld *world, float seconds);

// For a game that moves its own doors and lifts: says where one is, as an offset from where it is drawn. Call
// it after fwWorld_Advance.
fwResult fwWorld_SetMoverOffset(struct fwWorld *world, fwMoverId mover, struct fwVec3 offset);

// Gives a mover's offset from where it is drawn.
fwResult fwWorld_GetMoverOffset(const struct fwWorld *world, fwMoverId mover, struct fwVec3 *out);

// Adds an actor or a prop, or says where it is now.
fwResult fwWorld_SetThing(struct fwWorld *world, fwThingId id, const struct fwThing *state);

// The same for a body that an agent drives, under the agent's id. It also tells other agents where this one
// wants to go, so that they take turns.
fwResult fwWorld_SetAgent(struct fwWorld *world, const struct fwAgent *agent, const struct fwBody *body,
                          uint32_t team);

// Takes a thing out. FW_NO if it was not there.
fwResult fwWorld_RemoveThing(struct fwWorld *world, fwThingId id);

// Adds a box that routes keep out of. It is not solid, and boxes may overlap. `id` may be NULL.
fwResult fwWorld_AddObstacle(struct fwWorld *world, struct fwVec3 corner, struct fwVec3 opposite,
                             fwObstacleId *id);

// Takes an obstacle away. FW_NO if it was not there.
fwResult fwWorld_RemoveObstacle(struct fwWorld *world, fwObstacleId id);

// Saves its whole state.
fwResult fwWorld_ToBytes(const struct fwWorld *world, struct fwBytes *out);

// Restores a world of this level.
fwResult fwWorld_FromBytes(const struct fwLevel *level, const void *data, size_t count, struct fwWorld **out);

// Moves it to an edited level, with all its state. A level with other movers is refused.
fwResult fwWorld_SetLevel(struct fwWorld *world, const struct fwLevel *level);

#ifdef __cplusplus
} // extern "C"
#endif // __cplusplus

#define FW_RETURN_DEFAULT(type, kind)                                                                        \
    type value;                                                                                              \
    memset(&value, 0, sizeof value);                                                                         \
    value.size = sizeof value;                                                                               \
    fwSetDefaults(kind, &value);                                                                             \
    return value

// Each struct, with its size and its defaults.
static inline fwAgentState fwDefaultAgentState(void) {
    FW_RETURN_DEFAULT(fwAgentState, FW_STRUCT_AGENT_STATE);
}
static inline fwBody fwDefaultBody(void) {
    FW_RETURN_DEFAULT(fwBody, FW_STRUCT_BODY);
}
static inline fwCommand fwDefaultCommand(void) {
    FW_RETURN_DEFAULT(fwCommand, FW_STRUCT_COMMAND);
}
static inline fwCompileDef fwDefaultCompileDef(void) {
    FW_RETURN_DEFAULT(fwCompileDef, FW_STRUCT_COMPILE_DEF);
}
static inline fwGoal fwDefaultGoal(void) {
    FW_RETURN_DEFAULT(fwGoal, FW_STRUCT_GOAL);
}
static inline fwHit fwDefaultHit(void) {
    FW_RETURN_DEFAULT(fwHit, FW_STRUCT_HIT);
}
static inline fwIntent fwDefaultIntent(void) {
    FW_RETURN_DEFAULT(fwIntent, FW_STRUCT_INTENT);
}
static inline fwKick fwDefaultKick(void) {
    FW_RETURN_DEFAULT(fwKick, FW_STRUCT_KICK);
}
static inline fwLeg fwDefaultLeg(void) {
    FW_RETURN_DEFAULT(fwLeg, FW_STRUCT_LEG);
}
static inline fwMarker fwDefaultMarker(void) {
    FW_RETURN_DEFAULT(fwMarker, FW_STRUCT_MARKER);
}
static inline fwNoRoute fwDefaultNoRoute(void) {
    FW_RETURN_DEFAULT(fwNoRoute, FW_STRUCT_NO_ROUTE);
}
static inline fwOpenerDef fwDefaultOpenerDef(void) {
    FW_RETURN_DEFAULT(fwOpenerDef, FW_STRUCT_OPENER_DEF);
}
static inline fwProfileDef fwDefaultProfileDef(void) {
    FW_RETURN_DEFAULT(fwProfileDef, FW_STRUCT_PROFILE_DEF);
}
static inline fwReadDef fwDefaultReadDef(void) {
    FW_RETURN_DEFAULT(fwReadDef, FW_STRUCT_READ_DEF);
}
static inline fwShape fwDefaultShape(void) {
    FW_RETURN_DEFAULT(fwShape, FW_STRUCT_SHAPE);
}
static inline fwShot fwDefaultShot(void) {
    FW_RETURN_DEFAULT(fwShot, FW_STRUCT_SHOT);
}
static inline fwSkill fwDefaultSkill(void) {
    FW_RETURN_DEFAULT(fwSkill, FW_STRUCT_SKILL);
}
static inline fwSteerDef fwDefaultSteerDef(void) {
    FW_RETURN_DEFAULT(fwSteerDef, FW_STRUCT_STEER_DEF);
}
static inline fwStyle fwDefaultStyle(void) {
    FW_RETURN_DEFAULT(fwStyle, FW_STRUCT_STYLE);
}
static inline fwTarget fwDefaultTarget(void) {
    FW_RETURN_DEFAULT(fwTarget, FW_STRUCT_TARGET);
}
static inline fwThing fwDefaultThing(void) {
    FW_RETURN_DEFAULT(fwThing, FW_STRUCT_THING);
}
static inline fwTracer fwDefaultTracer(void) {
    FW_RETURN_DEFAULT(fwTracer, FW_STRUCT_TRACER);
}
static inline fwWeapon fwDefaultWeapon(void) {
    FW_RETURN_DEFAULT(fwWeapon, FW_STRUCT_WEAPON);
}

#undef FW_RETURN_DEFAULT

// A point or a direction.
static inline fwVec3 fwMakeVec3(float x, float y, float z) {
    fwVec3 vector = {x, y, z};
    return vector;
}

// An axis-aligned box between two opposite corners.
static inline fwShape fwMakeBox(fwVec3 corner, fwVec3 opposite) {
    fwShape shape = fwDefaultShape();
    shape.corner = corner;
    shape.opposite = opposite;
    return shape;
}

// A convex hull. The shape points to the array.
static inline fwShape fwMakeHull(const fwVec3 *points, size_t pointCount) {
    fwShape shape = fwDefaultShape();
    shape.kind = FW_SHAPE_KIND_HULL;
    shape.points = points;
    shape.pointCount = pointCount;
    return shape;
}

// Triangles, with three indices each. The shape points to the arrays.
static inline fwShape fwMakeMesh(const fwVec3 *points, size_t pointCount, const uint32_t *indices,
                                 size_t indexCount) {
    fwShape shape = fwMakeHull(points, pointCount);
    shape.kind = FW_SHAPE_KIND_MESH;
    shape.indices = indices;
    shape.indexCount = indexCount;
    return shape;
}

// A point for a body's origin to get to.
static inline fwGoal fwMakeGoal(fwVec3 point) {
    fwGoal goal = fwDefaultGoal();
    goal.point = point;
    return goal;
}

#endif
