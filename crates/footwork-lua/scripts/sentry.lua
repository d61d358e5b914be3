-- Keeps a player company, leads it along a tour, and fights what it meets, after the manner of Doom 3's sentry.
-- Give it the player's team, or it will take the player for an enemy.

data = {
    player = 0,  -- a thing's id
    tour = {},   -- points
    near = 140,  -- twice this, if the player is in sight
    gun = { damage = 8 },
    reload_seconds = 0.2,
    frames_between_moves = 1,
    -- What it remembers.
    next_stop = 1,
    last_reachable = false,
}

-- Sizes up the player. Each state starts its frame with this.
local function observe()
    local player, seen = thing(data.player), {}
    if not player then return seen end
    local apart, next_stop = position() - player.position, data.tour[data.next_stop]
    local range = distance(position(), player.position)
    seen.visible = can_see(data.player)
    seen.near = range <= data.near or seen.visible and range <= data.near * 2
    seen.reachable = travel_time(player.position) ~= nil
    if seen.reachable then data.last_reachable = player.position end
    if next_stop then
        seen.ahead = (travel_time(next_stop, player.position) or math.huge) < (travel_time(next_stop) or 0)
        seen.approaching = seen.visible and dot(player.velocity, apart) > range * run_speed() / 10
    end
    seen.lost = not (seen.near or seen.visible or seen.ahead)
    return seen
end

local function sees_enemy()
    set_enemy(find_enemy())
    return enemy() ~= nil
end

-- Issuing a move again is cheap and keeps its progress, so how often makes little difference.
local function approach(frame)
    if frame % data.frames_between_moves == 0 and data.last_reachable then move_to(data.last_reachable) end
    -- The agent waits for an actor in its way, and a prop gets a kick.
    local obstacle = thing(blocker())
    if obstacle and obstacle.kind == "prop" then kick(60, blocker()) end
end

function states.get_closer()
    for frame = 0, math.huge do
        local player = observe()
        approach(frame)
        if flags().done and not player.reachable then return "cant_reach" end
        if sees_enemy() then return "combat" end
        if player.lost then return "find_player" end
        if player.near then return "wait" end
        wait()
    end
end

function states.wait()
    local player = observe()
    face(data.player)
    if sees_enemy() then return "combat" end
    if player.lost then return "find_player" end
    if player.ahead or player.approaching then return "lead_onward" end
    if player.visible and state_time() >= 3 then return "get_closer" end
end

function states.find_player()
    for frame = 0, math.huge do
        local player = observe()
        approach(frame)
        if sees_enemy() then return "combat" end
        if flags().done and not player.reachable then return "cant_reach" end
        if player.visible and not player.ahead then return "wait" end
        if player.ahead then return "lead_onward" end
        wait()
    end
end

function states.cant_reach()
    stop()
    if sees_enemy() then return "combat" end
    if observe().reachable then return "wait" end
end

function states.lead_onward()
    if sees_enemy() then return "combat" end
    if observe().lost then return "find_player" end
    local next_stop = data.tour[data.next_stop]
    if not next_stop then return "wait" end
    move_to(next_stop)
    if flags().done then data.next_stop = data.next_stop + 1 end
end

function states.combat()
    local loaded_at = 0
    while true do
        local foe = enemy()
        if not foe or foe.seconds_unseen >= 3 then return "get_closer" end
        local ready, obstacle = aim(foe.id, data.gun)
        if not obstacle then
            face_enemy()
        elseif not move_to_attack_position(foe.id) then
            wait(0.25) -- a search that fails has tried the whole level
        end
        if ready and time() >= loaded_at then
            fire(data.gun)
            loaded_at = time() + data.reload_seconds
        end
        wait()
    end
end

return "get_closer"
