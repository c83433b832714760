// SPDX-License-Identifier: GPL-2.0
import QtQuick 2.0

Rectangle {
	width: 200
	height: 100
	Text { text: hand.rotation.toFixed() }
	Rectangle {
		id: hand
		x: 90; width: 20; height: 100; color: "red"; opacity: 0.5
		NumberAnimation on rotation { to: 360; duration: 500; onStopped: Qt.quit() }
	}
}
