const uint z = $z;
$result = 0;
if ($K < $K_count && z < z_count) {
  $body;
  $result = $packet;
}
