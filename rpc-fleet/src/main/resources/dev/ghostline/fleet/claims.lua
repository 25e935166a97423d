-- Compare and set. Arguments: the key; then, to set it, the expected value, the new one and its life in ms.
-- Each value has a "v" before it, so that an empty text can stand for none. Returns the value that the key then has.
local key, expected, value, life = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local present = redis.call('GET', key) or ''
if value and present == expected then
  redis.call('SET', key, value, 'PX', life)
  return {value}
end
return {present}
