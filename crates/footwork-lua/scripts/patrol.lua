-- Walks a path, and pauses at each of its points. It stands in for a player.

data = {
    path = {},     -- points
    delay = 0,     -- seconds before it sets off
    pause = 0,     -- seconds at each point
    pace = 1,      -- a share of its top speed
    loops = false,
    next_point = 1,
}

function states.ready()
    set_style { pace = data.pace }
    wait(data.delay)
    return "walk"
end

function states.walk()
    local point = data.path[data.next_point]
    if not point then return "stand" end
    if not move_to(point) then print("cannot get to", point, why_unreachable()) end
    wait_until(function() return flags().done end)
    data.next_point = data.loops and data.next_point % #data.path + 1 or data.next_point + 1
    wait(data.pause)
end

function states.stand()
    stop()
end

return "ready"
