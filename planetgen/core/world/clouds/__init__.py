"""Two layers of cloud that turn about the poles: the westerlies' storms and the tropics' towers."""
