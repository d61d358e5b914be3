-- Builds all that a script can reach. Whatever loops is written in Lua, so that the budget counts it.
local host, call_names, maths = ...

local function text_of(value)
    local kind = type(value)
    if kind == "table" and getmetatable(value) then
        return tostring(value)
    end
    -- Lua's own text for these holds an address.
    return (kind == "table" or kind == "function") and kind or tostring(value)
end

local function joined(list, separator)
    local text = ""
    for index, value in ipairs(list) do
        text = index == 1 and text_of(value) or text .. (separator or "") .. text_of(value)
    end
    return text
end

-- A stable merge sort. Lua's own takes its pivots from the clock.
local function sort(list, less)
    less = less or function(a, b) return a < b end
    local count, width = #list, 1
    while width < count do
        local merged = {}
        for first = 1, count, width * 2 do
            local middle, last = math.min(first + width - 1, count), math.min(first + width * 2 - 1, count)
            local left, right = first, middle + 1
            for index = first, last do
                if left > middle or right <= last and less(list[right], list[left]) then
                    merged[index], right = list[right], right + 1
                else
                    merged[index], left = list[left], left + 1
                end
            end
        end
        for index = 1, count do list[index] = merged[index] end
        width = width * 2
    end
end

local function sorted_pairs(source)
    assert(type(source) == "table", "pairs needs a table")
    local keys, index = {}, 0
    for key in next, source do
        assert(type(key) == "number" or type(key) == "string", "pairs needs keys that are numbers or strings")
        keys[#keys + 1] = key
    end
    sort(keys, function(a, b)
        if type(a) == type(b) then return a < b end
        return type(a) == "number"
    end)
    return function()
        repeat index = index + 1 until keys[index] == nil or source[keys[index]] ~= nil
        return keys[index], source[keys[index]]
    end
end

local function insert(list, ...)
    local place, value = ...
    if select("#", ...) == 1 then place, value = #list + 1, place end
    assert(place >= 1 and place <= #list + 1, "table.insert: position out of bounds")
    for index = #list, place, -1 do list[index + 1] = list[index] end
    list[place] = value
end

local function remove(list, place)
    local count = #list
    place = place or count
    if place < 1 or place > count then return nil end
    local value = list[place]
    for index = place, count do list[index] = list[index + 1] end
    return value
end

local format, find = string.format, string.find
local function safe_format(pattern, ...)
    assert(#pattern <= 256, "string.format: the format is longer than 256 bytes")
    local values, position = table.pack(...), 1
    while true do
        local _, last, conversion = find(pattern, "%%[^%a%%]*(.?)", position)
        if not last then break end
        assert(conversion ~= "p", "string.format: %p is not available")
        position = last + 1
    end
    for index = 1, values.n do
        if type(values[index]) ~= "number" then values[index] = text_of(values[index]) end
    end
    return format(pattern, table.unpack(values, 1, values.n))
end

local point = {}
local function vec(x, y, z) return setmetatable({ x = x, y = y, z = z }, point) end
function point.__add(a, b) return vec(a.x + b.x, a.y + b.y, a.z + b.z) end
function point.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end
function point.__unm(a) return vec(-a.x, -a.y, -a.z) end
function point.__div(a, by) return vec(a.x / by, a.y / by, a.z / by) end
function point.__eq(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
function point.__tostring(a) return format("(%g, %g, %g)", a.x, a.y, a.z) end
function point.__mul(a, by)
    if type(a) == "number" then a, by = by, a end
    return vec(a.x * by, a.y * by, a.z * by)
end

local env = {
    states = {}, data = {},
    assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, type = type,
    pairs = sorted_pairs, tostring = text_of, vec = vec, math = maths,
    table = { insert = insert, remove = remove, sort = sort, concat = joined, unpack = table.unpack },
    -- Patterns and repetition are left out: one call could run for years.
    string = { format = safe_format },
}
for _, name in ipairs { "byte", "char", "len", "lower", "sub", "upper" } do
    env.string[name] = string[name]
end
for _, name in ipairs { "abs", "ceil", "floor", "fmod", "huge", "max", "min", "pi", "sqrt", "tointeger", "type" } do
    maths[name] = math[name]
end
getmetatable("").__index = env.string

for index, name in ipairs(call_names) do
    env[name] = function(...)
        assert(host.call, name .. " can only be called from a state")
        return host.call(index, ...)
    end
end

function env.dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end

function env.distance(a, b)
    local between = a - b
    return math.sqrt(env.dot(between, between))
end

local say, random, time, is_animating = env.print, env.random, env.time, env.is_animating
env.random = nil

function env.print(...)
    local words = {}
    for index = 1, select("#", ...) do words[index] = text_of((select(index, ...))) end
    say(joined(words, " "))
end

function maths.random(least, most)
    if not least then return random() end
    if not most then least, most = 1, least end
    assert(least <= most, "math.random: the interval is empty")
    return least + math.floor(random() * (most - least + 1))
end

function env.wait(seconds)
    -- Frame times are rounded, and a wait of whole frames should not last one more.
    local deadline = time() + (seconds or 0) - 1e-5
    repeat coroutine.yield() until time() >= deadline
end

function env.wait_until(condition)
    while not condition() do coroutine.yield() end
end

function env.wait_animation()
    while is_animating() do coroutine.yield() end
end

return env, point
